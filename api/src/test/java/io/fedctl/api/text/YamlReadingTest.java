package io.fedctl.api.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlReadingTest {
    /** The right-hand values are what kubectl made of each. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [True, TRUE, yes, Y, on, Off, n, NO, tRUE]      | [true,true,true,true,true,false,false,false,"tRUE"]
            [0o17, 017, 019, 0x1F, -0X1F, 0b11, +5, 1_000]  | [15,15,19,31,-31,3,5,1000]
            [1e3, 1., .5, -.5, 00.5]                        | [1000,1,0.5,-0.5,0.5]
            [1:30, 2001-01-01, 1e400, _1, 1.2.3, "yes", -x] | ["1:30","2001-01-01","1e400","_1","1.2.3","yes","-x"]
            [!!bool "yes", !!int "0x10", !!float 1]         | [true,16,1]
            [!!binary aGk=, !foo 12, ! 12, !!null ""]       | ["hi","12","12",null]
            {a: 1, <<: {a: 2, b: 2}, b: 3}                  | {"a":2,"b":3}
            {<<: [{a: 2}, {a: 3}]}                          | {"a":2}
            {kind: 1, kind: 2}                              | {"kind":2}
            """)
    void readsAnObjectAsKubectlDoes(String yaml, String json) {
        assertThat(Json.compact(object("spec: " + yaml).get("spec"))).isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {name: no, labels: {gpu: on, tier: 007}} | {"name":"no","labels":{"gpu":"on","tier":"007"}}
            {clusterNames: [y, n], region: NO}       | {"clusterNames":["y","n"],"region":"NO"}
            [{type: Ready, status: True}]            | [{"type":"Ready","status":"True"}]
            [{key: on, value: 010}]                  | [{"key":"on","value":"010"}]
            """)
    void leavesAStringFieldAsItWasTyped(String yaml, String json) {
        assertThat(Json.compact(object("spec: " + yaml).get("spec"))).isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            spec:;~~taints: []               | 2
            spec:;  ~taints: []              | 2
            spec:;  region:~eu               | 2
            spec:;  region:~eu;  zone: a     | 2
            spec:;  zone: a;  region:~eu     | 3
            spec:;  zones:;  -~a             | 3
            spec:;  zones:;    -~key: a      | 3
            spec:;  zones: [a,~b]            | 2
            spec:;  region: eu~              | 2
            spec:;  region: eu~# west        | 2
            spec: {};~;kind: A               | 2
            {"spec": {},;~"kind": "A"}       | 2
            """)
    void namesANoBreakSpaceAndItsLine(String lines, int line) {
        assertThatThrownBy(() -> object(lines.replace(';', '\n').replace('~', '\u00A0')))
                .hasMessageStartingWith("file:" + line + ": this line has a no-break space");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a: b # 1~h", "a: '~b'", "a: 1~h", "a: |\n  ~b", "annotations: {a: ~Note:~b}"})
    void allowsANoBreakSpaceInText(String yaml) {
        assertThat(object(yaml.replace('~', '\u00A0'))).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: !!bool maybe              | does not fit its tag !!bool
            a: !!binary '%'              | does not fit its tag !!binary
            {kind: A, kind: B}           | duplicate key "kind"
            items: [{kind: A, kind: B}]  | duplicate key "kind"
            """)
    void refusesWhatItWouldMisread(String yaml, String message) {
        assertThatThrownBy(() -> object(yaml)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, true",
        "UTF-16LE, true",
        "UTF-16BE, true",
        "UTF-16LE, false",
        "UTF-16BE, false",
        "UTF-32LE, true"
    })
    void readsAndWritesEachEncoding(Charset charset, boolean bom) {
        for (String text : List.of("a: é🚢\n", "")) {
            byte[] saved = ((bom ? "\uFEFF" : "") + text).getBytes(charset);
            Source source = new Source("file", saved);

            assertThat(source.text()).isEqualTo(text);
            assertThat(source.encode(text)).isEqualTo(saved);
        }
    }

    private static JsonNode object(String yaml) {
        return Manifest.documents(new Source("file", yaml.getBytes(UTF_8))).get(0);
    }
}
