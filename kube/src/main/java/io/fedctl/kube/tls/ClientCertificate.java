package io.fedctl.kube.tls;

import io.fedctl.api.FedctlException;
import java.io.ByteArrayOutputStream;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/** A client certificate with its RSA, EC or Ed25519 key, offered to every server that asks. */
public final class ClientCertificate extends X509ExtendedKeyManager {
    private static final String ALIAS = "client";
    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;
    private static final byte[] VERSION_ZERO = {0x02, 0x01, 0x00};

    private final List<X509Certificate> chain;
    private final PrivateKey key;

    private ClientCertificate(List<X509Certificate> chain, PrivateKey key) {
        this.chain = chain;
        this.key = key;
    }

    public static ClientCertificate parse(byte[] certificatePem, byte[] keyPem) {
        List<X509Certificate> chain = Pem.certificates("client certificate", certificatePem);
        Pem block = Pem.blocks(keyPem).stream()
                .filter(each -> each.label().endsWith("PRIVATE KEY"))
                .findFirst()
                .orElseThrow(() -> new FedctlException("the client key holds no PEM private key"));
        if (block.isEncrypted()) {
            throw new FedctlException("an encrypted client key is not supported; decrypt it with openssl pkey");
        }
        PublicKey certified = chain.get(0).getPublicKey();
        try {
            byte[] pkcs8 = block.label().equals("PRIVATE KEY") ? block.der() : toPkcs8(block.der(), certified);
            PrivateKey key =
                    KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
            if (key instanceof RSAKey secret
                    && certified instanceof RSAKey open
                    && !secret.getModulus().equals(open.getModulus())) {
                throw new InvalidKeyException();
            }
            return new ClientCertificate(chain, key);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new FedctlException(
                    "the client key is damaged, or does not match its " + certified.getAlgorithm() + " certificate", e);
        }
    }

    /** Java reads only PKCS#8, which is a PKCS#1 or SEC1 key behind the algorithm that its certificate names. */
    private static byte[] toPkcs8(byte[] bareKey, PublicKey certified) {
        byte[] info = certified.getEncoded();
        int start = info[1] >= 0 ? 2 : 2 + (info[1] & 0x7f);
        byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + info[start + 1]);
        return der(SEQUENCE, VERSION_ZERO, algorithm, der(OCTET_STRING, bareKey));
    }

    private static byte[] der(int tag, byte[]... parts) {
        int length = Stream.of(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xff) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7f) {
            out.write(0x81);
        }
        out.write(length);
        Stream.of(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClientCertificate that && chain.equals(that.chain);
    }

    @Override
    public int hashCode() {
        return chain.hashCode();
    }

    @Override
    public @Nullable String chooseEngineClientAlias(String[] keyTypes, Principal[] issuers, SSLEngine engine) {
        return List.of(keyTypes).contains(key.getAlgorithm()) ? ALIAS : null;
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
        return chain.toArray(X509Certificate[]::new);
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
        return key;
    }

    @Override
    public String[] getClientAliases(String keyType, Principal[] issuers) {
        return new String[] {ALIAS};
    }

    @Override
    public String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
        return ALIAS;
    }

    @Override
    public String[] getServerAliases(String keyType, Principal[] issuers) {
        return new String[0];
    }

    @Override
    public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
        return null;
    }
}
