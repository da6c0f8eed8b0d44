package io.fedctl.api.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            roll a -- ./up -p pw                       | roll a -- REDACTED
            roll a -- -- pw --check                    | roll a -- REDACTED
            roll a --dry-run --                        | roll a --dry-run --
            roll a --check pw --check=pw --soak 1m     | roll a --check REDACTED --check=REDACTED --soak 1m
            drain a --before-move pw --before-move=p=w | drain a --before-move REDACTED --before-move=REDACTED
            restore --before-release=pw a              | restore --before-release=REDACTED a
            cordon a --token pw --token=pw             | cordon a --token REDACTED --token=REDACTED
            cordon a -s me:p/w@host -shost?token=pw    | cordon a -s REDACTED -sREDACTED
            cordon a --server=https://me:pw@host       | cordon a --server=REDACTED
            cordon a --reason s3://a:b@c,s3://d:e@f    | cordon a --reason s3://REDACTED@c,s3://REDACTED@f
            cordon a -s https://host --as me@host      | cordon a -s https://host --as me@host
            taint clusters a -- key-                   | taint clusters a -- key-
            """)
    void keepsOnlyThatASecretWasGiven(String typed, String kept) {
        List<String> redacted = Redaction.commandLine(List.of(typed.split(" ", -1)));

        assertThat(String.join(" ", redacted)).isEqualTo(kept);
        assertThat(Redaction.commandLine(redacted)).isEqualTo(redacted);
    }
}
