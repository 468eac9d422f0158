#include "bench/machine/machine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>

#include "bench/machine/arch/simd_loops.hpp"
#include "bench/machine/json_fields.hpp"
#include "bench/machine/nvml.hpp"
#include "core/backend.hpp"
#include "core/host_limits.hpp"
#include "core/text.hpp"
#include "core/threads.hpp"

namespace penta {
namespace {

std::filesystem::path cpu_folder(int cpu) {
  return fmt::format("/sys/devices/system/cpu/cpu{}", cpu);
}

/// The first line of a file in the CPU's folder under /sys, or nothing.
std::string cpu_setting(int cpu, const std::string& name) {
  std::ifstream file(cpu_folder(cpu) / name);
  std::string line;
  std::getline(file, line);
  return line;
}

std::string cpuinfo_field(const std::string& key) {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with(key) && colon != std::string::npos) return line.substr(colon + 2);
  }
  return {};
}

double leading_number(const std::string& text) { return std::strtod(text.c_str(), nullptr); }

/// A fact of the CPU's data cache of this level, or nothing.
std::string cache_setting(int cpu, int level, const char* name) {
  for (int index = 0;; ++index) {
    const auto fact = [&](const char* file) {
      return cpu_setting(cpu, fmt::format("cache/index{}/{}", index, file));
    };
    if (fact("level").empty()) return {};
    if (leading_number(fact("level")) == level && fact("type") != "Instruction") return fact(name);
  }
}

double data_cache_bytes(int cpu, int level) {
  return 1024 * leading_number(cache_setting(cpu, level, "size"));
}

std::string core_of(int cpu) {
  const std::string siblings = cpu_setting(cpu, "topology/thread_siblings_list");
  return siblings.empty() ? std::to_string(cpu) : siblings;
}

std::string socket_of(int cpu) { return cpu_setting(cpu, "topology/physical_package_id"); }

/// A CPU's folder has a link such as node0.
std::string numa_node_of(int cpu) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(cpu_folder(cpu), ignored)) {
    if (entry.path().filename().string().starts_with("node")) return entry.path().filename();
  }
  return {};
}

/// Among the allowed CPUs; 0 if the system does not tell.
int count_distinct(std::string (*part_of)(int cpu)) {
  std::set<std::string> parts;
  for (const int cpu : allowed_cpus()) parts.insert(part_of(cpu));
  parts.erase("");
  return static_cast<int>(parts.size());
}

Cpu this_cpu(const std::string& architecture) {
  const int first = allowed_cpus().front();
  const std::string model = cpuinfo_field("model name");
  const double top_khz = leading_number(cpu_setting(first, "cpufreq/cpuinfo_max_freq"));
  return {.model = model.empty() ? architecture : model,
          .cores = count_distinct(core_of),
          .threads = static_cast<int>(allowed_cpus().size()),
          .isa = peaks::widest_simd_loops().isa,
          .clock_mhz = top_khz > 0 ? top_khz / 1e3 : leading_number(cpuinfo_field("cpu MHz")),
          .l1_bytes = data_cache_bytes(first, 1),
          .l2_bytes = data_cache_bytes(first, 2),
          .l3_bytes = data_cache_bytes(first, 3),
          .sockets = count_distinct(socket_of),
          .numa_nodes = count_distinct(numa_node_of)};
}

}  // namespace

Machine this_machine() {
  utsname system{};
  uname(&system);
  const ThreadBinding binding = thread_binding(default_thread_count());
  Machine machine;
  machine.host = system.nodename;
  machine.cpu = this_cpu(system.machine);
  machine.memory_bytes = installed_host_bytes();
  machine.threads_bound = binding.bound;
  machine.thread_binding = binding.description;
  machine.gpus = find_gpus();
  if (!machine.gpus.empty()) machine.gpu_driver = gpu_driver_version();
  machine.gpu_obstacle = gpu_obstacle();
  machine.backends = names_of(built_backends());
  machine.build = build_facts();
  return machine;
}

double total_cache_bytes(const std::vector<int>& cpus) {
  double bytes = 0;
  for (const int level : {2, 3}) {
    std::set<std::string> seen;
    for (const int cpu : cpus) {
      const bool is_new = seen.insert(cache_setting(cpu, level, "shared_cpu_list")).second;
      if (is_new) bytes += data_cache_bytes(cpu, level);
    }
  }
  return bytes;
}

std::vector<std::pair<std::string, std::string>> describe(const Machine& machine) {
  const Cpu& cpu = machine.cpu;
  const BuildFacts& build = machine.build;
  const bool with_cuda = !build.cuda_architecture.empty();
  std::vector<std::pair<std::string, std::string>> lines = {
      {"Host", machine.host},
      {"CPU", cpu.model},
      {"Cores", fmt::format("{} ({} hardware threads), {:.0f} MHz, {}", cpu.cores, cpu.threads,
                            cpu.clock_mhz, cpu.isa)},
      {"Caches", fmt::format("L1 {}, L2 {}, L3 {}", format_bytes(cpu.l1_bytes),
                             format_bytes(cpu.l2_bytes), format_bytes(cpu.l3_bytes))},
      {"Memory", format_bytes(machine.memory_bytes)},
      {"Thread binding", machine.thread_binding},
      {"GPU devices",
       fmt::format("{}{}", machine.gpus.size(), with_cuda ? "" : " (CUDA is not built)")}};
  const auto caches = std::ranges::find(lines, "Caches", &decltype(lines)::value_type::first);
  if (cpu.sockets > 0) {
    lines.emplace(
        caches, "Topology",
        fmt::format("{} socket{}, {} NUMA node{}", cpu.sockets, cpu.sockets > 1 ? "s" : "",
                    std::max(cpu.numa_nodes, 1), cpu.numa_nodes > 1 ? "s" : ""));
  }
  for (const Gpu& gpu : machine.gpus) {
    const int i = gpu.ordinal;
    lines.emplace_back(fmt::format("GPU {}", i),
                       fmt::format("{}, sm_{}, {} multiprocessors, {:.0f} MHz", gpu.name,
                                   gpu.capability, gpu.multiprocessors, gpu.clock_mhz));
    lines.emplace_back(
        fmt::format("GPU {} memory", i),
        fmt::format("{}, {} bits at {:.0f} MHz, L2 {}", format_bytes(gpu.memory_bytes),
                    gpu.memory_bus_bits, gpu.memory_clock_mhz, format_bytes(gpu.l2_bytes)));
    lines.emplace_back(fmt::format("GPU {} teams", i),
                       fmt::format("up to {} threads in warps of {}, and {} of scratch",
                                   gpu.max_block, gpu.warp_size, format_bytes(gpu.scratch_bytes)));
  }
  if (!machine.gpu_driver.empty()) lines.emplace_back("GPU driver", machine.gpu_driver);
  if (!machine.gpu_obstacle.empty()) lines.emplace_back("GPU problem", machine.gpu_obstacle);
  lines.emplace_back("Back ends",
                     fmt::format("{}{}{}", fmt::join(machine.backends, ", "),
                                 with_cuda ? " for sm_" : "", build.cuda_architecture));
  lines.emplace_back("Kokkos", build.kokkos_version);
  lines.emplace_back("Compiler", build.compiler);
  if (!build.flags.empty()) lines.emplace_back("Compiler flags", build.flags);
  lines.emplace_back("Pentathlon", fmt::format("{}, commit {}", build.version, build.commit));
  return lines;
}

PENTA_JSON_FIELDS(Cpu, model, cores, threads, isa, clock_mhz, l1_bytes, l2_bytes, l3_bytes, sockets,
                  numa_nodes)
PENTA_JSON_FIELDS(Gpu, name, capability, multiprocessors, clock_mhz, memory_bytes, memory_clock_mhz,
                  memory_bus_bits, l2_bytes, warp_size, max_block, scratch_bytes, ordinal)
PENTA_JSON_FIELDS(BuildFacts, version, commit, compiler, flags, kokkos_version, cuda_architecture)
PENTA_JSON_FIELDS(Machine, host, memory_bytes, threads_bound, thread_binding, gpu_driver,
                  gpu_obstacle, backends)

void to_json(Json& json, const Machine& machine) {
  json = fields_to_json(machine);
  json["cpu"] = fields_to_json(machine.cpu);
  json["gpus"] = Json::array();
  for (const Gpu& gpu : machine.gpus) json["gpus"].push_back(fields_to_json(gpu));
  json["build"] = fields_to_json(machine.build);
}

void from_json(const Json& json, Machine& machine) {
  machine = {};
  read_present_fields(json, machine);
  read_present_fields(json.value("cpu", Json::object()), machine.cpu);
  for (const Json& gpu : json.value("gpus", Json::array()))
    read_present_fields(gpu, machine.gpus.emplace_back());
  read_present_fields(json.value("build", Json::object()), machine.build);
}

}  // namespace penta
