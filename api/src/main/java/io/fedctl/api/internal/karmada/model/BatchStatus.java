package io.fedctl.api.internal.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import java.util.Map;
import java.util.Set;

/** The status of a copy of work that comes to an end: a Job, a Pod, a workflow, or a CronJob's run. */
public record BatchStatus(String groupKind, JsonNode json) {

    public static final ResourceType JOB = new ResourceType("batch", "v1", "Job", "jobs", true);

    private static final String JOB_KIND = "Job.batch";
    private static final String CRON_JOB_KIND = "CronJob.batch";

    /** Where a kind states its phase, and the phases from which it does not go on. */
    private record Ending(String pointer, Set<String> phases) {}

    private static final Map<String, Ending> ENDINGS = Map.of(
            "Pod",
            new Ending("/phase", Set.of("Succeeded", "Failed")),
            "Workflow.argoproj.io",
            new Ending("/phase", Set.of("Succeeded", "Failed", "Error")),
            "SparkApplication.sparkoperator.k8s.io",
            new Ending("/applicationState/state", Set.of("COMPLETED", "FAILED")),
            "RayJob.ray.io",
            new Ending("/jobDeploymentStatus", Set.of("Complete", "Failed")),
            "Job.batch.volcano.sh",
            new Ending("/state/phase", Set.of("Completed", "Failed", "Terminated")));

    static boolean isBatch(String groupKind) {
        return ENDINGS.containsKey(groupKind) || endsByCondition(groupKind);
    }

    /** Whether it has completed, or failed for good. */
    public boolean isFinished() {
        Ending ending = ENDINGS.get(groupKind);
        return ending == null
                ? endsByCondition(groupKind) && (is("Complete") || is("Succeeded") || hasFailed())
                : ending.phases().contains(json.at(ending.pointer()).asText());
    }

    /** Whether deleting the copy would cut work short. */
    public boolean isRunning() {
        return groupKind.equals(CRON_JOB_KIND)
                ? !json.path("active").isEmpty()
                : isBatch(groupKind) && !isFinished() && !is("Suspended");
    }

    public boolean hasFailed() {
        return is("Failed");
    }

    /** A Job's Pods that run or have succeeded. Karmada passes on only {@code active}, which counts Pending Pods too. */
    public int pods() {
        return json.path(json.has("ready") ? "ready" : "active").asInt()
                + json.path("succeeded").asInt();
    }

    private boolean is(String condition) {
        return Resource.conditionIn(json.path("conditions"), condition).equals("True");
    }

    private static boolean endsByCondition(String groupKind) {
        return groupKind.equals(JOB_KIND) || groupKind.endsWith("Job.kubeflow.org");
    }
}
