# A GitHub Actions workflow that fails when the fleet has drifted from the plans in Git. The runner
# has fedctl on its PATH, and a kubeconfig for an account with the role fedctl-auditor.
name: taint-drift
on:
  schedule:
  - cron: "17 * * * *"
  workflow_dispatch: {}
jobs:
  drift:
    runs-on: self-hosted
    steps:
    - uses: actions/checkout@v4
    - name: Compare the fleet with the plan (1 is drift, 2 an error)
      run: fedctl diff -f examples/plans/pools.yaml --prune --impact
