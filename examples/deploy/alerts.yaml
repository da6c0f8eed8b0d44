# Prometheus alert rules for the metrics of: fedctl status -o prometheus
# Test them with: promtool test rules alerts-test.yaml
groups:
- name: fedctl
  rules:
  # An uncordon leaves the workloads where the drain put them, so either sign is enough.
  - alert: FedctlDrainForgotten
    expr: fedctl_workloads_away > 0 or fedctl_cluster_cordoned == 1
    for: 24h
    labels:
      severity: warning
    annotations:
      summary: Cluster {{ $labels.cluster }} has been cordoned or drained for a day.
      description: If the work on it is done, run fedctl restore {{ $labels.cluster }}.
  # Both types mean that some or all of a workload's replicas have no working cluster.
  - alert: FedctlWorkloadStranded
    expr: sum without (type) (fedctl_problems{type=~"unplaced|on-unready-cluster"}) > 0
    for: 10m
    labels:
      severity: critical
    annotations:
      summary: Workloads are unplaced, or placed on a cluster that is not Ready.
      description: fedctl status names each workload, and the command to run.
  # A run that is killed in the pause leaves the workload stopped. Set the minutes above your --max-pause.
  - alert: FedctlWorkloadStoppedForCopy
    expr: sum without (type) (fedctl_problems{type="stopped-for-copy"}) > 0
    for: 10m
    labels:
      severity: critical
    annotations:
      summary: A workload has been stopped for a copy of its data for ten minutes.
      description: fedctl status names it, and the command that ends the pause.
  # A roll whose driver lives may still hang in its command, which has no time limit. Set the hours above your longest phase.
  - alert: FedctlRollStalled
    expr: fedctl_rolls_stopped > 0 or fedctl_roll_phase_age_seconds > 4 * 3600
    for: 15m
    labels:
      severity: warning
    annotations:
      summary: A roll has stopped unfinished, or has been in one phase for four hours.
      description: fedctl status names the roll, its step, and the command that goes on.
