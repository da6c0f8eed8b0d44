package io.fedctl.kube.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.kube.Environment;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only chooses a proxy: nothing is contacted. */
class ProxyRulesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://api.corp.test      | ''                      | true
            https://api.corp.test      | *                       | false
            https://api.corp.test      | a_b, ,CORP.test         | false
            https://notcorp.test       | corp.test               | true
            https://corp.test          | .corp.test,*.corp.test  | true
            https://api.corp.test      | *.corp.test:443         | false
            https://api.corp.test:6443 | corp.test:443           | true
            https://192.0.2.7          | 192.0.2.0/29            | false
            https://192.0.2.8          | 192.0.2.0/29,2.8        | true
            https://[2001:db8::1]      | 2001:db8:0::1           | false
            https://[2001:db8::1]      | 2001:db8::/32           | false
            https://[2001:db8::1]      | 0.0.0.0/0               | true
            https://[::ffff:192.0.2.7] | 192.0.2.1/24            | false
            https://192.0.2.7          | 192.0.2.*,192.0.2.7:80  | true
            https://[::1]              | ''                      | false
            https://127.0.0.2          | ''                      | false
            http://api.corp.test       | ''                      | false
            """)
    void followsGosRules(URI server, String noProxy, boolean proxied) {
        Environment environment = new Environment(
                Map.of("HTTPS_PROXY", "proxy.test", "ALL_PROXY", "other.test", "no_proxy", noProxy),
                Path.of(""),
                false,
                warning -> {},
                line -> {});

        assertThat(ProxyRules.choose(server, "", environment))
                .isEqualTo(proxied ? URI.create("http://proxy.test") : null);
    }
}
