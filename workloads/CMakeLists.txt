# One line registers a workload: its folder here, and its folder in baselines/.
penta_workload(gpr)
penta_workload(matmul matmul_workload)  # the namespace, as penta::matmul is the library's function
penta_workload(logistic)
penta_workload(distance)
penta_workload(quadreg)
