package io.fedctl.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            one two three | 13 | one two three
            one two three | 7  | one two/three
            abcdefgh i    | 3  | abc/def/gh/i
            so run: fedctl restore a; or not | 8 | so run:/fedctl restore a;/or not
            """)
    void wrapsBetweenWordsAndInsideOneThatIsTooLong(String text, int width, String rows) {
        assertThat(String.join("/", Page.wrap(text, width))).isEqualTo(rows);
    }

    @Test
    void keepsACommandOnOneLine() {
        StringWriter out = new StringWriter();

        new Page(out, true, Map.of("COLUMNS", "40", "NO_COLOR", "1"))
                .command(2, "fedctl tolerate propagationpolicy/web -n shop m:NoExecute");

        assertThat(out).hasToString("  fedctl tolerate propagationpolicy/web -n shop m:NoExecute\n");
    }

    @ParameterizedTest
    @CsvSource({"0, 0, ·····", "0.01, 0.02, █▒···", "0.4, 0.8, ██▒▒·", "1, 3, ████▒", "0, Infinity, ▒▒▒▒▒"})
    void aBarShowsAnythingAtAllAndNeverOverflows(double before, double after, String bar) {
        assertThat(Bar.of(before, after, 5)).isEqualTo(bar);
    }
}
