#include <string>

#include "bench/running/worker.hpp"
#include "tests/bench/nap.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  penta::serve_sweep(penta::test::nap_registry(), std::stoi(argv[1]), std::stoi(argv[2]));
}
