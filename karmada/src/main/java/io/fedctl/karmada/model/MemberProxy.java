package io.fedctl.karmada.model;

import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import java.util.function.Supplier;

/** The control plane's route into one member, as the Cluster's spec describes it. */
public record MemberProxy(Resource cluster) {
    /** Makes a request through it, unless the spec rules that out. */
    public <T> Answer<T> ask(Supplier<Answer<T>> request) {
        boolean described = isPulled() || !cluster.text("spec", "apiEndpoint").isEmpty();
        return described && !isConfigured()
                ? Answer.unreadable(missing())
                : request.get().match(Answer::found, Answer::absent, failure -> Answer.unreadable(explain(failure)));
    }

    /** A failure is news of the member only where there is a proxy to it. The control plane may have no route to a Pull member. */
    ReadFailure explain(ReadFailure failure) {
        if (failure.type() != ReadFailure.Type.TRANSIENT) {
            return failure;
        }
        if (!isConfigured()) {
            return missing();
        }
        return isPulled() ? new ReadFailure(ReadFailure.Type.REFUSED, failure.message()) : failure;
    }

    private boolean isConfigured() {
        return cluster.at("spec", "impersonatorSecretRef").isObject()
                && !(isPulled() && cluster.text("spec", "apiEndpoint").isEmpty());
    }

    private boolean isPulled() {
        return cluster.text("spec", "syncMode").equals("Pull");
    }

    private ReadFailure missing() {
        return new ReadFailure(
                ReadFailure.Type.REFUSED,
                "Karmada has no proxy to " + cluster.name()
                        + ", which needs spec.apiEndpoint and spec.impersonatorSecretRef");
    }
}
