package io.fedctl.karmada.model;

/**
 * What an object is to the application that it belongs to. Karmada binds objects one by one, but a request needs
 * several of them in one member, so the role decides when each may leave. The rule is closed, and errs toward keeping.
 */
public enum Role {
    /** It has Pods, or is of an unknown kind and so may have. It is a moving workload if it gains replicas elsewhere, and otherwise a resident, which leaves later. */
    WORKLOAD,
    /** A DaemonSet: a resident that stays while any workload does. */
    DAEMON,
    /** It serves workloads, as Services, routes, budgets, roles and ConfigMaps do. Only a listed kind does. */
    SUPPORTING,
    /** A claim or a PersistentVolume, whose old copy only {@code --delete-claims} deletes. */
    VOLUME,
    /** A Namespace or a CRD, which would take all that is in it along. Its old copy is never deleted. */
    CONTAINER,
    /** A Job, Pod or workflow that has ended, and would run again wherever it is created. */
    FINISHED,
    /** A Job that is divided between clusters. A member refuses any change to its share. */
    INDIVISIBLE;

    static Role of(Binding binding) {
        return switch (binding.kind().category()) {
            case VOLUME -> VOLUME;
            case CONTAINER -> CONTAINER;
            case DAEMON -> DAEMON;
            case PASSIVE, WORKLOAD, UNKNOWN -> ofWorkOrService(binding);
        };
    }

    private static Role ofWorkOrService(Binding binding) {
        if (!binding.placed().isEmpty()
                && (binding.kind().ends() || binding.kind().category() == Kind.Category.UNKNOWN)
                && binding.placed().clusters().stream()
                        .allMatch(cluster -> binding.batchStatusOn(cluster).isFinished())) {
            return FINISHED;
        }
        if (binding.isJob() && binding.placed().size() > 1 && PlacementRules.divides(binding.rules())) {
            return INDIVISIBLE;
        }
        return binding.kind().category() == Kind.Category.PASSIVE && !declaresReplicas(binding) ? SUPPORTING : WORKLOAD;
    }

    private static boolean declaresReplicas(Binding binding) {
        return binding.replicas() > 0
                || binding.resource().at("spec", "replicaRequirements").isObject()
                || !binding.resource().at("spec", "components").isEmpty();
    }

    /** Whether it runs Pods, or is meant to. */
    public boolean runsPods() {
        return this == WORKLOAD || this == DAEMON || this == INDIVISIBLE;
    }

    public boolean holdsData() {
        return this == VOLUME || this == CONTAINER;
    }

    /** Whether others may need it, so that it is copied first and its old copy outlasts its move. */
    public boolean servesOthers() {
        return this == DAEMON || this == SUPPORTING || holdsData();
    }

    /** Whether no drain or restore moves it. */
    public boolean staysPut() {
        return this == FINISHED || this == INDIVISIBLE;
    }
}
