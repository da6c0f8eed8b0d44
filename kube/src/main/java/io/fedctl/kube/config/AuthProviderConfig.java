package io.fedctl.kube.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Manifest;
import io.fedctl.api.text.Source;
import io.fedctl.api.text.Words;
import io.fedctl.api.text.Yaml;
import io.fedctl.kube.CancelledException;
import io.fedctl.kube.UserFiles;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The {@code auth-provider.config} of one user, in the kubeconfig file that defines that user. */
public record AuthProviderConfig(Path file, String user) {
    private static final int LOCK_ATTEMPTS = 60;
    private static final long PAUSE_MILLIS = 50;

    /** What the file says now; another process may have changed it. */
    public Map<String, String> read() {
        return Json.stringMap(configIn(document(UserFiles.read(file))));
    }

    /** Sets some values under kubectl's own lock, and replaces the file atomically. */
    public void save(Map<String, String> values) {
        Path lock = file.resolveSibling(file.getFileName() + ".lock");
        try {
            acquire(lock);
            try {
                Path real = file.toRealPath();
                if (!Files.isWritable(real)) {
                    throw new FedctlException(file + " is read-only");
                }
                UserFiles.removeAbandonedDrafts(real);
                Source source = UserFiles.read(real);
                UserFiles.replace(real, edited(source, values).orElseGet(() -> printed(source, values)));
            } finally {
                Files.deleteIfExists(lock);
            }
        } catch (IOException e) {
            throw UserFiles.failure("write", file, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }

    private static void acquire(Path lock) throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++, Thread.sleep(PAUSE_MILLIS)) {
            try {
                Files.createFile(lock);
                return;
            } catch (FileAlreadyExistsException held) {
                if (attempt == LOCK_ATTEMPTS) {
                    throw held;
                }
            }
        }
    }

    /** Puts the new values where the old ones stand, which keeps comments. Empty if that would change anything else. */
    private Optional<byte[]> edited(Source source, Map<String, String> values) {
        JsonNode wanted = document(source).deepCopy();
        ObjectNode config = configIn(wanted);
        String text = source.text();
        for (Map.Entry<String, String> value : values.entrySet()) {
            String old = Json.text(config, value.getKey());
            if (old.isEmpty() || !value.getValue().matches("[A-Za-z][\\w.~+/=-]{7,}")) {
                return Optional.empty();
            }
            text = text.replace(old, value.getValue());
            config.put(value.getKey(), value.getValue());
        }
        return Optional.of(source.encode(text))
                .filter(bytes -> document(new Source(source.name(), bytes)).equals(wanted));
    }

    /** The whole file laid out anew, as kubectl always saves it. */
    private byte[] printed(Source source, Map<String, String> values) {
        JsonNode document = Manifest.documents(source).get(0).deepCopy();
        values.forEach(configIn(document)::put);
        StringWriter out = new StringWriter();
        Yaml.print(document, out);
        return out.toString().getBytes(UTF_8);
    }

    private static JsonNode document(Source source) {
        return Field.kubeconfig(source).json();
    }

    private ObjectNode configIn(JsonNode document) {
        for (JsonNode entry : document.path("users")) {
            if (Json.text(entry, "name").equals(user)
                    && entry.at("/user/auth-provider/config") instanceof ObjectNode config) {
                return config;
            }
        }
        throw new FedctlException(file + " has no auth-provider config for the user " + Words.quote(user));
    }
}
