package io.fedctl.cli.command;

import picocli.CommandLine.Command;

@Command(
        name = "apply",
        header = "Bring the fleet in line with a plan, or make an approved change.",
        customSynopsis = "  fedctl apply -f FILE [FLAG...]",
        description =
                "FILE is a TaintPlan, a sealer Clusterfile, an RKE cluster.yml, or a Report from --dry-run -o report."
                        + " A plan overwrites what it names and leaves every other taint alone. A report is made exactly, or not at all.",
        footer = {
            "  fedctl apply -f examples/plans/pools.yaml --prune",
            "  fedctl cordon foo --dry-run -o report > change.json",
            "  fedctl apply -f change.json"
        })
final class ApplyCommand extends PlanCommand {}
