package io.fedctl.patch.copy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.copy.MemberVolumes;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.RunContext;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Brings one mover Pod to run, whatever an earlier pass has left of it. */
final class MoverStarter {
    private static final Duration FIRST_POLL = Duration.ofMillis(100);
    private static final Duration LONGEST_POLL = Duration.ofSeconds(2);
    private static final Set<String> HOPELESS =
            Set.of("ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "CreateContainerConfigError");

    private final RunContext context;
    private final MoverManifest manifest;
    private final Mover.Supervisor supervisor;
    private final Fleet member;
    private final Ref ref;
    private boolean created;

    MoverStarter(RunContext context, MoverManifest manifest, Mover.Supervisor supervisor) {
        this.context = context;
        this.manifest = manifest;
        this.supervisor = supervisor;
        this.member = context.fleet().member(manifest.cluster());
        this.ref = manifest.ref();
    }

    /** The wait holds the move's timeout off, so that it is this deadline that ends it, and says why. */
    MoverPod await(Deadline deadline) throws Refusal, IOException {
        Duration poll = FIRST_POLL;
        for (Optional<String> awaited = advance(); awaited.isPresent(); awaited = advance()) {
            if (deadline.hasPassed()) {
                throw new Refusal(describe() + " has not started: " + awaited.get());
            }
            supervisor.progress(0, 0);
            context.scheduler().sleep(poll, context.cancellation());
            poll = poll.compareTo(LONGEST_POLL) < 0 ? poll.plus(poll.dividedBy(4)) : poll;
        }
        return new MoverPod(member, manifest, supervisor);
    }

    /** Takes the next step, and says what is awaited; empty once the Pod runs. */
    private Optional<String> advance() throws Refusal, IOException {
        Resource pod = find().orElse(null);
        if (pod == null) {
            create();
            return Optional.of("it has just been created");
        }
        if (pod.isTerminating()) {
            return Optional.of("an earlier one is still being deleted");
        }
        JsonNode state = pod.at("status", "containerStatuses").path(0).path("state");
        if (created && hasEnded(pod)) {
            String why = pod.text("status", "message")
                    + state.at("/terminated/message").asText();
            if (state.has("terminated")
                    && state.at("/terminated/reason").asText().matches("StartError|ContainerCannotRun")) {
                throw new Refusal(describe() + " cannot run sh: " + why);
            }
            throw new IOException(describe() + " has ended. " + why);
        }
        if (!created && (hasEnded(pod) || !manifest.hasImageOf(pod) || isAwayFromWriter(pod))) {
            member.delete(ref, pod.uid(), false);
            return Optional.of("an earlier one is being replaced");
        }
        if (HOPELESS.contains(state.at("/waiting/reason").asText())) {
            throw new Refusal(
                    describe() + " cannot start from the image " + manifest.image() + ": " + whyPending(pod, state));
        }
        return pod.text("status", "phase").equals("Running") ? Optional.empty() : Optional.of(whyPending(pod, state));
    }

    private Optional<Resource> find() {
        try {
            return Optional.of(member.get(ref));
        } catch (ApiException e) {
            if (e.kind() != ApiException.Kind.NOT_FOUND) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private void create() throws Refusal {
        Workload.Id id = manifest.pass().workload();
        ResourceType type = new ResourceType("apps", "v1", id.kind(), id.kind().toLowerCase(Locale.ROOT) + "s", true);
        Resource workload = member.get(new Ref(type, id.namespace(), id.name()));
        Resource pod = manifest.pod(workload, writersNode());
        supervisor.requireStillDue();
        Optional<String> refusal = submit(pod);
        if (refusal.filter(why -> why.contains("must specify")).isPresent()) {
            // A quota wants requests or limits, and the workload's own are known to suit it.
            ObjectNode sized = pod.json().deepCopy();
            sized.withObject("/spec/containers/0")
                    .set("resources", workload.at("spec", "template", "spec").at("/containers/0/resources"));
            refusal = submit(Resource.of(sized));
        }
        if (refusal.isPresent()) {
            throw new Refusal(
                    refusal.get().contains("violates PodSecurity")
                            ? "Pod Security on " + manifest.cluster()
                                    + " forbids the mover, which runs as root to read every file and to keep its"
                                    + " owner. It meets the level baseline: label the namespace " + id.namespace()
                                    + " with pod-security.kubernetes.io/enforce=baseline for the move"
                            : describe() + " was refused: " + refusal.get());
        }
        created = true;
    }

    private Optional<String> submit(Resource pod) {
        try {
            member.create(ref, pod);
            return Optional.empty();
        } catch (ApiException e) {
            if (e.kind() != ApiException.Kind.REFUSED) {
                throw e;
            }
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** A mover that stays behind keeps the volume from a writer that has moved to another node. */
    private boolean isAwayFromWriter(Resource pod) {
        String node = manifest.pass().kind() == CopyPass.Kind.FINAL ? "" : writersNode();
        return !node.isEmpty() && !node.equals(pod.text("spec", "nodeName"));
    }

    private String writersNode() {
        if (manifest.side() == MoverManifest.Side.TARGET) {
            return "";
        }
        return member.listIn(MemberVolumes.POD, ref.namespace()).stream()
                .filter(pod -> !pod.labels().containsKey(CopyPass.MOVER_LABEL) && !hasEnded(pod))
                .filter(pod -> pod.at("spec", "volumes")
                        .findValuesAsText("claimName")
                        .contains(manifest.pass().claim()))
                .map(pod -> pod.text("spec", "nodeName"))
                .filter(node -> !node.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static boolean hasEnded(Resource pod) {
        return Set.of("Succeeded", "Failed").contains(pod.text("status", "phase"));
    }

    private static String whyPending(Resource pod, JsonNode state) {
        JsonNode waiting = state.path("waiting");
        return pod.at("status", "conditions")
                .valueStream()
                .filter(each -> Json.text(each, "type").equals("PodScheduled") && each.has("message"))
                .map(each -> Json.text(each, "message"))
                .findFirst()
                .orElse(waiting.path("message").asText(waiting.path("reason").asText("it is pending")));
    }

    private String describe() {
        return "the mover Pod for " + manifest.pass().claim() + " on " + manifest.cluster();
    }
}
