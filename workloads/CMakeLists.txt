# One line registers a workload: its folder here, and its folder in baselines/.
