"""What scripts/prove runs. docs/proof.md has the method.

    fleet        the federation with the shop on it, as its members show it
    balancer     HAProxy
    scenarios    what is done to the fleet, and what is expected of each
    trial        one scenario under the witness, and its figures
    phases       tells when to kill fedctl
    reports      the pauses and probes that fedctl has reported
    power_cycle  the roll's COMMAND
    table        the figures as text
    timeline     the picture
    publish      copies a run's figures and picture into the docs
"""
