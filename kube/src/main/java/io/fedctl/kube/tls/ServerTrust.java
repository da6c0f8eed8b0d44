package io.fedctl.kube.tls;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.IpLiteral;
import io.fedctl.api.text.Words;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Trusts the kubeconfig's CA and no other, for the one name that the server must have. */
public final class ServerTrust extends X509ExtendedTrustManager {
    private static final int DNS_NAME = 2;
    private static final int IP_ADDRESS = 7;

    private final String name;
    private final boolean renamed;
    private final byte @Nullable [] authorityPem;
    private final List<X509Certificate> authorities;
    private final boolean insecure;

    /**
     * Trusts one server.
     *
     * @param serverName the name on its certificate; empty for the URL's host
     * @param authorityPem null for Java's roots
     */
    public ServerTrust(URI server, String serverName, byte @Nullable [] authorityPem, boolean insecure) {
        this.renamed = !serverName.isEmpty();
        this.name = renamed ? serverName : server.getHost();
        this.authorityPem = authorityPem;
        this.authorities = authorityPem == null ? List.of() : Pem.certificates("certificate authority", authorityPem);
        this.insecure = insecure;
    }

    /** The same trust in an {@code https://} proxy, as kubectl has: a {@code tls-server-name} applies to both. */
    public ServerTrust inProxy(URI proxy) {
        return new ServerTrust(proxy, renamed ? name : "", authorityPem, insecure);
    }

    public SSLContext context(@Nullable ClientCertificate key) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(key == null ? new KeyManager[0] : new KeyManager[] {key}, new TrustManager[] {this}, null);
            return renamed && IpLiteral.ofHost(name).isEmpty()
                    ? ServerNameEngine.contextAround(context, new SNIHostName(name))
                    : context;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new FedctlException("cannot set up TLS for " + Words.quote(name) + ": " + e.getMessage(), e);
        }
    }

    public boolean isInsecure() {
        return insecure;
    }

    public Optional<byte[]> authorityPem() {
        return Optional.ofNullable(authorityPem);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        if (insecure) {
            return;
        }
        try {
            validator().checkServerTrusted(chain, authType);
            chain[0].checkValidity();
        } catch (GeneralSecurityException | IOException e) {
            boolean inDate = !chain[0].getNotAfter().toInstant().isBefore(Instant.now());
            throw new CertificateException(
                    inDate
                            ? "its certificate is not signed by "
                                    + (authorities.isEmpty()
                                            ? "a known authority; set certificate-authority"
                                            : "the kubeconfig's certificate authority, or is not valid yet")
                            : "its certificate has expired",
                    e);
        }
        checkName(chain[0]);
    }

    /** Like Go, and unlike Java, this never falls back on the certificate's common name. */
    private void checkName(X509Certificate certificate) throws CertificateException {
        Collection<List<?>> alternatives =
                Objects.requireNonNullElse(certificate.getSubjectAlternativeNames(), List.of());
        List<String> addresses = ofType(IP_ADDRESS, alternatives);
        List<String> hosts = ofType(DNS_NAME, alternatives);
        if (addresses.contains(name)
                || IpLiteral.ofHost(name)
                        .map(address -> addresses.stream()
                                .map(IpLiteral::ofHost)
                                .flatMap(Optional::stream)
                                .anyMatch(address::equals))
                        .orElseGet(() -> hosts.stream().anyMatch(this::covers))) {
            return;
        }
        List<String> offered = Stream.concat(hosts.stream(), addresses.stream()).toList();
        throw new CertificateException(
                "its certificate is valid for " + (offered.isEmpty() ? "no name" : Words.some(offered)) + ", not "
                        + name + "; correct the server, or set tls-server-name");
    }

    private static List<String> ofType(int type, Collection<List<?>> alternatives) {
        return alternatives.stream()
                .filter(each -> each.get(0).equals(type))
                .map(each -> each.get(1).toString())
                .toList();
    }

    private boolean covers(String pattern) {
        String host = name.replaceFirst("\\.$", "");
        int dot = host.indexOf('.');
        return pattern.equalsIgnoreCase(host) || (dot > 0 && pattern.equalsIgnoreCase("*" + host.substring(dot)));
    }

    private X509TrustManager validator() throws GeneralSecurityException, IOException {
        KeyStore roots = null;
        if (!authorities.isEmpty()) {
            roots = KeyStore.getInstance("JKS");
            roots.load(null, null);
            for (X509Certificate authority : authorities) {
                roots.setCertificateEntry(Integer.toString(roots.size()), authority);
            }
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
        factory.init(roots);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        checkServerTrusted(chain, authType);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        checkServerTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("fedctl is never a server");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        checkClientTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        checkClientTrusted(chain, authType);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
