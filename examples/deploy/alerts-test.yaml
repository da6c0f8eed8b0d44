# Unit tests of alerts.yaml. Run them with: promtool test rules alerts-test.yaml
rule_files: [alerts.yaml]
evaluation_interval: 5m
tests:
- name: a drain that nobody restores alerts after a day, once a cluster
  interval: 5m
  input_series:
  - {series: 'fedctl_cluster_cordoned{cluster="drained"}', values: 1x300}
  - {series: 'fedctl_workloads_away{cluster="drained"}', values: 3x300}
  - {series: 'fedctl_cluster_cordoned{cluster="uncordoned"}', values: 1x12 0x287}
  - {series: 'fedctl_workloads_away{cluster="uncordoned"}', values: 3x300}
  - {series: 'fedctl_cluster_cordoned{cluster="cordoned"}', values: 1x300}
  - {series: 'fedctl_workloads_away{cluster="cordoned"}', values: 0x300}
  - {series: 'fedctl_cluster_cordoned{cluster="restored"}', values: 1x12 0x287}
  - {series: 'fedctl_workloads_away{cluster="restored"}', values: 3x12 0x287}
  alert_rule_test:
  - {alertname: FedctlDrainForgotten, eval_time: 23h, exp_alerts: []}
  - alertname: FedctlDrainForgotten
    eval_time: 24h30m
    exp_alerts:
    - exp_labels: {severity: warning, cluster: drained}
      exp_annotations:
        summary: Cluster drained has been cordoned or drained for a day.
        description: If the work on it is done, run fedctl restore drained.
    - exp_labels: {severity: warning, cluster: uncordoned}
      exp_annotations:
        summary: Cluster uncordoned has been cordoned or drained for a day.
        description: If the work on it is done, run fedctl restore uncordoned.
    - exp_labels: {severity: warning, cluster: cordoned}
      exp_annotations:
        summary: Cluster cordoned has been cordoned or drained for a day.
        description: If the work on it is done, run fedctl restore cordoned.
- name: a stranded workload alerts after ten minutes, and one that only moves does not
  interval: 5m
  input_series:
  - {series: 'fedctl_problems{type="on-unready-cluster"}', values: 1 1 0 0 0 0}
  - {series: 'fedctl_problems{type="unplaced"}', values: 0 0 1 1 0 0}
  - {series: 'fedctl_problems{type="moving"}', values: 4x5}
  alert_rule_test:
  - {alertname: FedctlWorkloadStranded, eval_time: 5m, exp_alerts: []}
  - alertname: FedctlWorkloadStranded
    eval_time: 10m
    exp_alerts:
    - exp_labels: {severity: critical}
      exp_annotations:
        summary: Workloads are unplaced, or placed on a cluster that is not Ready.
        description: fedctl status names each workload, and the command to run.
  - {alertname: FedctlWorkloadStranded, eval_time: 25m, exp_alerts: []}
- name: a workload that stays stopped for a copy alerts after ten minutes, and a short pause does not
  interval: 5m
  input_series:
  - {series: 'fedctl_problems{type="stopped-for-copy"}', values: 1 1 0 1 1 1 0}
  - {series: 'fedctl_problems{type="moving"}', values: 4x6}
  alert_rule_test:
  - {alertname: FedctlWorkloadStoppedForCopy, eval_time: 10m, exp_alerts: []}
  - alertname: FedctlWorkloadStoppedForCopy
    eval_time: 25m
    exp_alerts:
    - exp_labels: {severity: critical}
      exp_annotations:
        summary: A workload has been stopped for a copy of its data for ten minutes.
        description: fedctl status names it, and the command that ends the pause.
  - {alertname: FedctlWorkloadStoppedForCopy, eval_time: 30m, exp_alerts: []}
- name: a roll alerts when nobody drives it or it hangs, and not while it advances or is taken over
  interval: 5m
  input_series:
  - {series: 'fedctl_rolls_stopped{fleet="stopped"}', values: 1x6}
  - {series: 'fedctl_roll_phase_age_seconds{fleet="stopped"}', values: 0+300x6}
  - {series: 'fedctl_rolls_stopped{fleet="hanging"}', values: 0x6}
  - {series: 'fedctl_roll_phase_age_seconds{fleet="hanging"}', values: 14500+300x6}
  - {series: 'fedctl_rolls_stopped{fleet="taken-over"}', values: 0 1 1 0 0 0 0}
  - {series: 'fedctl_roll_phase_age_seconds{fleet="taken-over"}', values: 0 300 600 0 300 0 300}
  alert_rule_test:
  - {alertname: FedctlRollStalled, eval_time: 10m, exp_alerts: []}
  - alertname: FedctlRollStalled
    eval_time: 20m
    exp_alerts:
    - exp_labels: {severity: warning, fleet: stopped}
      exp_annotations: &stalled
        summary: A roll has stopped unfinished, or has been in one phase for four hours.
        description: fedctl status names the roll, its step, and the command that goes on.
    - exp_labels: {severity: warning, fleet: hanging}
      exp_annotations: *stalled
