#!/usr/bin/env python3
"""Times `penta matmul` on the CPU beside MKL's dgemm, which PyTorch's x86 builds carry.

The two take turns, on the same number of threads and random f64 matrices.
"""

import argparse
import json
import statistics
import subprocess
import time

import torch

REPEAT = 3


def mkl_gflops(size: int) -> float:
    a, b, c = (2 * torch.rand(size, size, dtype=torch.float64) - 1 for _ in range(3))
    torch.mm(a, b, out=c)
    seconds = []
    for _ in range(REPEAT):
        start = time.perf_counter()
        torch.mm(a, b, out=c)
        seconds.append(time.perf_counter() - start)
    return 2e-9 * size**3 / statistics.median(seconds)


def penta_gflops(penta: str, size: int, threads: int) -> float:
    command = [penta, "matmul", "--backend", "openmp", "--json"]
    command += ["--size", str(size), "--threads", str(threads), "--repeat", str(REPEAT)]
    return float(json.loads(subprocess.check_output(command))["rate"]["kernel"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--penta", default="build/openmp/penta")
    parser.add_argument("--size", type=int, default=4096)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if not torch.backends.mkl.is_available():
        parser.error("this PyTorch was built without MKL")
    torch.set_num_threads(options.threads)

    ratios = []
    for _ in range(options.rounds):
        peer = mkl_gflops(options.size)
        ours = penta_gflops(options.penta, options.size, options.threads)
        ratios.append(ours / peer)
        print(f"penta {ours:.0f} Gflop/s, MKL {peer:.0f}")
    print(f"median ratio {statistics.median(ratios):.2f} on {options.threads} threads")


if __name__ == "__main__":
    main()
