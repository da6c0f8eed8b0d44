package io.fedctl.karmada.data;

import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.ClaimTemplates;
import io.fedctl.karmada.model.Kind;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The volumes that one copy of a workload makes for itself, and what is at stake for them when it goes or shrinks. The forecast
 * and the reconciler both ask this, so a dry run refuses what the run would.
 *
 * @param up whether its cluster is Ready
 */
public record VolumeGuard(Binding binding, String cluster, boolean up, Manifests manifests) {
    /** What becomes of the copy. */
    public enum Fate {
        DELETED,
        /** It is not deleted, as under {@code preserveResourcesOnDeletion}, or it is lost with its cluster. */
        LEFT,
        SHRUNK
    }

    /** Whether its kind can have any. Nothing is read for one that cannot. */
    public static boolean arePossible(Binding binding) {
        return binding.kind().storage() != Kind.Storage.NONE;
    }

    /**
     * The risks of that fate.
     *
     * @param elsewhere what it has in their place, to end a sentence
     */
    public List<Risk> risks(Fate fate, String elsewhere) {
        Kind.Storage storage = binding.kind().storage();
        if (storage == Kind.Storage.NONE || (storage == Kind.Storage.DECLARED && makesNone())) {
            return List.of();
        }
        OwnerRule owner = OwnerRule.of(binding, cluster, manifests.reader());
        Optional<Risk> objection = owner.objection(cluster, up);
        if (objection.isPresent()) {
            return List.of(objection.get());
        }
        if (storage == Kind.Storage.UNKNOWN || storage == Kind.Storage.ANYWHERE) {
            return owner.hasNothingToLose() ? List.of() : ofUnknownKind(fate);
        }
        if (storage == Kind.Storage.ALWAYS && owner.hasNothingToLose() && owner.isSpecific()) {
            return List.of();
        }
        return claims().match(
                        claims -> ofClaims(claims, fate, owner.givenVolumes(), elsewhere),
                        List::of,
                        failure -> unseen(failure, fate, owner, elsewhere));
    }

    /**
     * What keeps a write from bringing that fate about, whatever the gate saw earlier. A risk that comes of a read which may yet
     * succeed is only a reason to wait for that read.
     */
    public Optional<Cause> objection(Fate fate, Predicate<Risk.Type> allowed) {
        List<Cause> passing = new ArrayList<>();
        Reader noting = probe -> manifests.reader().read(probe).match(Answer::found, Answer::absent, failure -> {
            Cause.unlessLasting(cluster, failure).ifPresent(passing::add);
            return Answer.unreadable(failure);
        });
        VolumeGuard noted = new VolumeGuard(binding, cluster, up, new Manifests(noting, manifests.worksFirst()));
        return noted.risks(fate, "").stream()
                .filter(risk -> risk.type() != Risk.Type.DATA_LEFT_BEHIND && !allowed.test(risk.type()))
                .findFirst()
                .map(risk -> passing.isEmpty() ? causeOf(risk) : passing.get(0));
    }

    private static Cause causeOf(Risk risk) {
        return switch (risk.type()) {
            case DATA_LOSS -> new Cause.WouldDeleteVolumes(risk.cluster());
            case OWNER_RULE -> new Cause.OwnerForbids(risk.why());
            default -> new Cause.AtRisk(risk, risk.type());
        };
    }

    /** A database has volumes whatever its manifest says. That could only tell whether they are kept. */
    private List<Risk> unseen(ReadFailure failure, Fate fate, OwnerRule owner, String elsewhere) {
        ClaimTemplates usual = binding.kind().claims(Resource.of(Json.object()));
        List<Risk> known = usual.names().isEmpty() ? List.of() : ofClaims(usual, fate, owner.givenVolumes(), elsewhere);
        if (known.stream().anyMatch(risk -> risk.type() == Risk.Type.DATA_LOSS)
                || (owner.hasNoVolumes() && owner.isSpecific())) {
            return known;
        }
        List<Risk> doubt = risk(Risk.Type.UNVERIFIED, "it may have volumes that go with it, and " + failure);
        return Stream.concat(known.stream(), doubt.stream()).toList();
    }

    /** Absent if its manifest makes none. */
    private Answer<ClaimTemplates> claims() {
        return manifests
                .of(binding, cluster)
                .map(binding.kind()::claims)
                .flatMap(claims -> claims.names().isEmpty() ? Answer.absent() : Answer.found(claims));
    }

    /** The names of the templates whose claims are still there once the copy is deleted. */
    public List<String> outlivingIt() {
        return claims().match(
                        claims -> claims.goWithIt() ? List.of() : claims.names(),
                        List::of,
                        failure -> List.of("if any"));
    }

    /** Whether its manifest makes claims, or does not rule them out. */
    public boolean mayHaveAny() {
        return binding.kind().storage() != Kind.Storage.DECLARED || !makesNone();
    }

    /** The claims in the member that may be its own. Only a StatefulSet's are known by their names. */
    public Answer<List<Resource>> inMember() {
        Pattern own = Pattern.compile(
                binding.id().kind().equals("StatefulSet")
                        ? ".+-" + Pattern.quote(binding.id().name()) + "-[0-9]+"
                        : ".+");
        return manifests
                .reader()
                .read(Probe.InMember.claims(cluster, binding.id().namespace()))
                .flatMap(claims -> Answer.listing(claims.stream()
                        .filter(claim -> !claim.isTerminating()
                                && own.matcher(claim.name()).matches())
                        .toList()));
    }

    private boolean makesNone() {
        return claims().match(claims -> false, () -> true, failure -> false);
    }

    private List<Risk> ofClaims(ClaimTemplates claims, Fate fate, OwnerRule owner, String elsewhere) {
        String volumes = "its volumes (" + Words.some(claims.names()) + ")";
        boolean retentionPolicy = binding.id().kind().equals("StatefulSet");
        if (fate == Fate.DELETED && claims.goWithIt()) {
            return risk(
                    Risk.Type.DATA_LOSS,
                    volumes + " are deleted with it" + (retentionPolicy ? " (whenDeleted: Delete)" : ""));
        }
        if (fate == Fate.SHRUNK && claims.goWithReplicas()) {
            return risk(
                    Risk.Type.DATA_LOSS,
                    "it is scaled down, which deletes volumes" + (retentionPolicy ? " (whenScaled: Delete)" : ""));
        }
        return owner.hasNothingToLose()
                ? List.of()
                : risk(Risk.Type.DATA_LEFT_BEHIND, "the data in " + volumes + " does not move; " + elsewhere);
    }

    /** Where there is no claim at all, none can go with it. */
    private List<Risk> ofUnknownKind(Fate fate) {
        boolean anywhere = binding.kind().storage() == Kind.Storage.ANYWHERE;
        String namespace = anywhere ? "" : binding.id().namespace();
        String doubt =
                (anywhere ? "what it installs is not known" : "fedctl does not know the kind " + binding.groupKind())
                        + switch (fate) {
                            case DELETED -> ", so deleting it may delete volumes";
                            case SHRUNK -> ", so scaling it down may delete volumes";
                            case LEFT -> ", so it may leave volumes behind";
                        };
        Answer<List<Resource>> claims = manifests.reader().read(Probe.InMember.claims(cluster, namespace));
        return claims.map(all -> all.get(0))
                .match(
                        one -> risk(Risk.Type.UNKNOWN_KIND, doubt + ", such as " + one.namespace() + "/" + one.name()),
                        List::of,
                        failure -> risk(Risk.Type.UNKNOWN_KIND, doubt + unread(failure)));
    }

    private static String unread(ReadFailure failure) {
        return failure.type() == ReadFailure.Type.NOT_SAVED ? "" : ", and the claims there cannot be read: " + failure;
    }

    private List<Risk> risk(Risk.Type type, String why) {
        return List.of(new Risk(type, cluster, why));
    }
}
