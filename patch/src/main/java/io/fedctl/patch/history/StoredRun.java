package io.fedctl.patch.history;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.kube.UserFiles;
import io.fedctl.patch.fleet.Fleet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * One revision of a Report as ConfigMaps. The head holds the outline, and the Report too if that is small. A larger
 * one is cut into parts, so that no object passes the server's limit and a list of heads stays short. Of a
 * run's revisions, the highest counts.
 */
record StoredRun(Resource head) {
    static final ResourceType TYPE = new ResourceType("", "v1", "ConfigMap", "configmaps", true);
    static final String ROLE = "fedctl.io/history";
    static final String RUN = "fedctl.io/run";
    /** Stands for the labels of single objects where there would be too many. */
    static final String MANY = "fedctl.io/many-objects";

    private static final String VERSION = "1";
    private static final int MOST_LABELLED = 100;
    private static final int MOST_INLINE_BYTES = 16 << 10;
    private static final int PART_BYTES = 512 << 10;
    private static final Pattern LABEL_NAME = Pattern.compile("[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?");

    /** The objects to create, in order. The head is last, so a run shows only once it is whole. */
    static List<Resource> objectsOf(Report report, int revision, String namespace) {
        String name = "fedctl." + report.id().toLowerCase(Locale.ROOT) + ".v" + revision;
        byte[] whole = pack(report);
        List<Resource> objects = new ArrayList<>();
        ObjectNode head = configMap(namespace, name, "run", report.id());
        head.withObjectProperty("binaryData").put("outline.json.gz", base64(pack(Outlines.of(report))));
        if (whole.length <= MOST_INLINE_BYTES) {
            head.withObjectProperty("binaryData").put("report.json.gz", base64(whole));
        } else {
            for (int from = 0; from < whole.length; from += PART_BYTES) {
                ObjectNode part = configMap(namespace, name + "." + objects.size(), "part", report.id());
                part.putObject("binaryData")
                        .put(
                                "part",
                                base64(Arrays.copyOfRange(whole, from, Math.min(whole.length, from + PART_BYTES))));
                objects.add(Resource.of(part));
            }
        }
        head.withObjectProperty("data")
                .put("revision", Integer.toString(revision))
                .put("parts", Integer.toString(objects.size()));
        ObjectNode labels = head.withObjectProperty("metadata").withObjectProperty("labels");
        if (report.changes().size() > MOST_LABELLED) {
            labels.put(MANY, "true");
        } else {
            Outlines.namesIn(report).forEach(each -> labels.put(labelOf(each), "true"));
        }
        objects.add(Resource.of(head));
        return objects;
    }

    /** The label of the runs on an object of this name. A name that no label can hold is hashed. */
    static String labelOf(String name) {
        return "object.fedctl.io/"
                + (LABEL_NAME.matcher(name).matches() ? name : "hash-" + Integer.toHexString(name.hashCode()));
    }

    String id() {
        return head.text("metadata", "labels", RUN);
    }

    int revision() {
        return head.at("data", "revision").asInt();
    }

    Report outline() {
        return unpack(bytes(head, "outline.json.gz"));
    }

    Report report(Fleet fleet) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.writeBytes(bytes(head, "report.json.gz"));
        for (int part = 0; part < head.at("data", "parts").asInt(); part++) {
            whole.writeBytes(bytes(fleet.get(new Ref(TYPE, head.namespace(), head.name() + "." + part)), "part"));
        }
        return unpack(whole.toByteArray());
    }

    private static ObjectNode configMap(String namespace, String name, String role, String id) {
        ObjectNode json = Json.object()
                .put("apiVersion", TYPE.apiVersion())
                .put("kind", TYPE.kind())
                .put("immutable", true);
        json.putObject("metadata")
                .put("namespace", namespace)
                .put("name", name)
                .putObject("labels")
                .put(ROLE, role)
                .put(RUN, id);
        json.putObject("data").put("version", VERSION);
        return json;
    }

    private static byte[] bytes(Resource object, String key) {
        String version = object.text("data", "version");
        if (!version.equals(VERSION)) {
            throw new FedctlException(object + " has version " + Words.quote(version) + ", and this fedctl reads "
                    + VERSION + "; upgrade fedctl");
        }
        return Base64.getDecoder().decode(object.text("binaryData", key));
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    private static byte[] pack(Report report) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(Json.bytes(ReportJson.toJson(report)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    private Report unpack(byte[] packed) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return ReportJson.read(UserFiles.read(head.toString(), in))
                    .filter(report -> report.id().equals(id()))
                    .orElseThrow(() -> new FedctlException(head + " does not hold the Report of run " + id()));
        } catch (IOException e) {
            throw new FedctlException(head + " does not hold a compressed Report", e);
        }
    }
}
