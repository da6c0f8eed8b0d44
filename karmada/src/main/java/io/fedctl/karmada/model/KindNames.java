package io.fedctl.karmada.model;

import static java.util.Map.entry;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The names by which kubectl knows a kind: singular, plural or short, in any letter case, and with or without its group. */
public final class KindNames {
    private static final Map<String, String> SHORT = Map.ofEntries(
            entry("cj", "cronjob"),
            entry("cm", "configmap"),
            entry("crd", "customresourcedefinition"),
            entry("crds", "customresourcedefinition"),
            entry("deploy", "deployment"),
            entry("ds", "daemonset"),
            entry("ep", "endpoints"),
            entry("hpa", "horizontalpodautoscaler"),
            entry("ing", "ingress"),
            entry("limits", "limitrange"),
            entry("netpol", "networkpolicy"),
            entry("ns", "namespace"),
            entry("pc", "priorityclass"),
            entry("pdb", "poddisruptionbudget"),
            entry("po", "pod"),
            entry("pv", "persistentvolume"),
            entry("pvc", "persistentvolumeclaim"),
            entry("quota", "resourcequota"),
            entry("rc", "replicationcontroller"),
            entry("rs", "replicaset"),
            entry("sa", "serviceaccount"),
            entry("sc", "storageclass"),
            entry("sts", "statefulset"),
            entry("svc", "service"));

    private KindNames() {}

    /** The {@link Binding#groupKind} of anything with an {@code apiVersion} and a {@code kind}. */
    public static String groupKindOf(JsonNode object) {
        String apiVersion = Json.text(object, "apiVersion");
        return Json.text(object, "kind")
                + (apiVersion.contains("/") ? "." + apiVersion.substring(0, apiVersion.indexOf('/')) : "");
    }

    /** Whether what a user typed names the kind of a binding's object. */
    public static boolean names(String typed, Binding binding) {
        return fitsName(typed, binding.id().kind()) && fitsGroup(typed, binding.groupKind());
    }

    private static boolean fitsName(String typed, String kind) {
        String word = typed.toLowerCase(Locale.ROOT).split("\\.", 2)[0];
        String singular = kind.toLowerCase(Locale.ROOT);
        String plural = singular.endsWith("y") ? singular.substring(0, singular.length() - 1) + "ies" : singular + "es";
        return List.of(singular, singular + "s", plural).contains(SHORT.getOrDefault(word, word));
    }

    /** Whether it gives no group, or that of a kind such as {@code Deployment.apps}. A version may stand before the group. */
    private static boolean fitsGroup(String typed, String groupKind) {
        String group = groupIn(typed.toLowerCase(Locale.ROOT));
        return group.isEmpty()
                || group.replaceFirst("^v[0-9][a-z0-9]*(\\.|$)", "").equals(groupIn(groupKind));
    }

    private static String groupIn(String name) {
        return name.contains(".") ? name.substring(name.indexOf('.') + 1) : "";
    }
}
