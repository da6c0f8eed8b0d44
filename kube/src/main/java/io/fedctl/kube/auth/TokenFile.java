package io.fedctl.kube.auth;

import io.fedctl.api.FedctlException;
import io.fedctl.kube.UserFiles;
import io.fedctl.kube.tls.ClientCertificate;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A token that another process rotates. It is read again each minute, and after the server rejects it. */
public final class TokenFile implements Credentials {
    private static final Duration LIFETIME = Duration.ofMinutes(1);

    private final Path file;
    private final @Nullable ClientCertificate key;
    private Proof proof;
    private long readAt = System.nanoTime();

    /** The fallback is the kubeconfig's own {@code token}, used only while the file cannot be read. */
    public TokenFile(Path file, String fallback, @Nullable ClientCertificate key) {
        this.file = file;
        this.key = key;
        this.proof = fallback.isEmpty() ? read() : readOr(new Proof(Proof.bearer(fallback), key));
    }

    @Override
    public synchronized Proof current() {
        if (System.nanoTime() - readAt >= LIFETIME.toNanos()) {
            reload();
        }
        return proof;
    }

    @Override
    public synchronized boolean renew(Proof rejected) {
        reload();
        return !proof.equals(rejected);
    }

    private void reload() {
        proof = readOr(proof);
        readAt = System.nanoTime();
    }

    private Proof readOr(Proof fallback) {
        try {
            return read();
        } catch (FedctlException unreadable) {
            return fallback;
        }
    }

    private Proof read() {
        return new Proof(Proof.bearer(UserFiles.read(file).text().strip()), key);
    }
}
