package io.fedctl.kube.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.api.FedctlException;
import io.fedctl.kube.UserFiles;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** One block of a PEM file. Java reads certificates, but no key, and no file that has both. */
public record Pem(String label, String body, String text) {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----([^-]*(?:-[^-]+)*)-----END \\1-----");

    public static byte[] read(Path file) {
        return UserFiles.read(file).text().getBytes(UTF_8);
    }

    static List<Pem> blocks(byte[] pem) {
        return BLOCK.matcher(new String(pem, UTF_8))
                .results()
                .map(block -> new Pem(block.group(1), block.group(2), block.group()))
                .toList();
    }

    /** The certificates in a file, of which there must be one at least. */
    static List<X509Certificate> certificates(String what, byte[] pem) {
        List<X509Certificate> certificates = new ArrayList<>();
        try {
            for (Pem block : blocks(pem)) {
                if (block.label.equals("CERTIFICATE")) {
                    certificates.add((X509Certificate) CertificateFactory.getInstance("X.509")
                            .generateCertificate(new ByteArrayInputStream(block.text.getBytes(UTF_8))));
                }
            }
        } catch (CertificateException e) {
            throw new FedctlException("the " + what + " is damaged: " + e.getMessage(), e);
        }
        if (certificates.isEmpty()) {
            throw new FedctlException("the " + what + " holds no PEM certificate");
        }
        return certificates;
    }

    /** Leaves out the content, which may be a key. */
    @Override
    public String toString() {
        return label;
    }

    boolean isEncrypted() {
        return label.contains("ENCRYPTED") || body.contains("Proc-Type:");
    }

    byte[] der() {
        return Base64.getMimeDecoder().decode(body);
    }
}
