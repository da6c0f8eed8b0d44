package io.fedctl.kube.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Manifest;
import io.fedctl.api.text.Source;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.CancelledException;
import io.fedctl.kube.Environment;
import io.fedctl.kube.config.KubeconfigEntry;
import io.fedctl.kube.tls.ClientCertificate;
import io.fedctl.kube.tls.ServerTrust;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A client-go credential plugin: run without a shell when first needed, and again when its answer expires. */
public final class ExecPlugin implements Credentials {
    private static final String V1 = "client.authentication.k8s.io/v1";
    private static final String V1BETA1 = V1 + "beta1";
    private static final String KIND = "ExecCredential";

    private final KubeconfigEntry exec;
    private final Environment environment;
    private final Supplier<ObjectNode> clusterInfo;
    private final String mode;
    private @Nullable Proof proof;
    private Instant expires = Instant.MAX;

    ExecPlugin(KubeconfigEntry exec, Environment environment, Supplier<ObjectNode> clusterInfo) {
        this.exec = exec;
        this.environment = environment;
        this.clusterInfo = clusterInfo;
        exec.field().get("command").requiredText();
        if (!List.of(V1, V1BETA1).contains(exec.text("apiVersion"))) {
            throw exec.field().error("the exec plugin's apiVersion must be " + V1 + " or " + V1BETA1);
        }
        mode = exec.has("interactiveMode") || exec.text("apiVersion").equals(V1)
                ? exec.text("interactiveMode")
                : "IfAvailable";
        if (!List.of("Never", "IfAvailable", "Always").contains(mode)) {
            throw exec.field().error("the exec plugin's interactiveMode must be Never, IfAvailable or Always");
        }
    }

    /** What a plugin is told of the cluster under {@code provideClusterInfo}. */
    public static ObjectNode clusterInfo(URI server, KubeconfigEntry cluster, ServerTrust trust) {
        ObjectNode info = Json.object().put("server", server.toString());
        Stream.of("tls-server-name", "proxy-url").filter(cluster::has).forEach(key -> info.put(key, cluster.text(key)));
        if (trust.isInsecure()) {
            info.put("insecure-skip-tls-verify", true);
        }
        trust.authorityPem()
                .ifPresent(pem -> info.put(
                        "certificate-authority-data", Base64.getEncoder().encodeToString(pem)));
        cluster.field().get("extensions").elements().stream()
                .filter(extension -> extension.get("name").text().equals("client.authentication.k8s.io/exec"))
                .forEach(extension ->
                        info.set("config", extension.get("extension").json()));
        return info;
    }

    @Override
    public synchronized Proof current() {
        if (proof == null || Instant.now().isAfter(expires)) {
            JsonNode status = status(run());
            proof = proofIn(status);
            expires = Json.time(status.path("expirationTimestamp")).orElse(Instant.MAX);
        }
        return proof;
    }

    @Override
    public synchronized boolean renew(Proof rejected) {
        if (rejected.equals(proof)) {
            proof = null;
        }
        return true;
    }

    private byte[] run() {
        boolean interactive = environment.interactive() && !mode.equals("Never");
        if (mode.equals("Always") && !interactive) {
            throw failure("needs a terminal (interactiveMode: Always), and standard input is not one");
        }
        List<String> command = new ArrayList<>(List.of(executable().toString()));
        exec.field().get("args").elements().forEach(argument -> command.add(argument.text()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .redirectInput(interactive ? ProcessBuilder.Redirect.INHERIT : ProcessBuilder.Redirect.PIPE);
        try {
            builder.environment().clear();
            builder.environment().putAll(environment.variables());
            exec.field()
                    .get("env")
                    .elements()
                    .forEach(each -> builder.environment()
                            .put(
                                    each.get("name").requiredText(),
                                    each.get("value").text()));
            builder.environment().put("KUBERNETES_EXEC_INFO", Json.compact(request(interactive)));
            Process process = builder.start();
            process.getOutputStream().close();
            byte[] output = process.getInputStream().readAllBytes();
            if (process.waitFor() != 0) {
                throw failure("failed with exit code " + process.exitValue());
            }
            return output;
        } catch (IOException | IllegalArgumentException e) {
            throw failure("could not be run: "
                    + (e.getCause() == null
                            ? "check its args and env"
                            : e.getCause().getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }

    /** A path is relative to its kubeconfig, and a bare name is looked up on {@code PATH}. */
    private Path executable() {
        String command = exec.text("command");
        Stream<Path> places = command.contains("/") || command.contains(File.separator)
                ? Stream.of(exec.path("command"))
                : Stream.of(environment.variable("PATH", "Path").split(File.pathSeparator))
                        .filter(folder -> !folder.isEmpty())
                        .flatMap(folder -> Stream.of(Path.of(folder, command), Path.of(folder, command + ".exe")))
                        .filter(Files::isExecutable);
        return places.filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> failure("was not found. "
                        + (exec.has("installHint")
                                ? exec.text("installHint").strip()
                                : "Install it, or correct the kubeconfig")));
    }

    private ObjectNode request(boolean interactive) {
        ObjectNode request = Json.object().put("kind", KIND).put("apiVersion", exec.text("apiVersion"));
        ObjectNode spec = request.putObject("spec").put("interactive", interactive);
        if (exec.flag("provideClusterInfo")) {
            spec.set("cluster", clusterInfo.get());
        }
        return request;
    }

    private JsonNode status(byte[] output) {
        JsonNode answer = Json.tryParse(output);
        if (answer.isMissingNode()) {
            answer = asYaml(output);
        }
        if (!Json.text(answer, "kind").equals(KIND)
                || !Json.text(answer, "apiVersion").equals(exec.text("apiVersion"))) {
            throw failure("did not print an " + KIND + " of apiVersion " + exec.text("apiVersion"));
        }
        return answer.path("status");
    }

    private static JsonNode asYaml(byte[] output) {
        try {
            return Manifest.documents(new Source("", output)).stream()
                    .findFirst()
                    .orElse(MissingNode.getInstance());
        } catch (FedctlException mayQuoteTheSecret) {
            return MissingNode.getInstance();
        }
    }

    private Proof proofIn(JsonNode status) {
        String token = Json.text(status, "token");
        String certificate = Json.text(status, "clientCertificateData");
        String key = Json.text(status, "clientKeyData");
        if (certificate.isEmpty() != key.isEmpty() || (token.isEmpty() && key.isEmpty())) {
            throw failure("must return a token, or a certificate together with its key");
        }
        return new Proof(
                Proof.bearer(token),
                key.isEmpty() ? null : ClientCertificate.parse(certificate.getBytes(UTF_8), key.getBytes(UTF_8)));
    }

    private ApiException failure(String what) {
        return new ApiException(
                ApiException.Kind.UNREACHABLE,
                "getting credentials: the exec plugin " + exec.text("command") + " " + what);
    }
}
