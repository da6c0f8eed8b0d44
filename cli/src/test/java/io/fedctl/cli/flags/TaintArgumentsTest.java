package io.fedctl.cli.flags;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedctl.cli.testkit.Cli;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaintArgumentsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clusters foo     | dedicated-
            clusters foo bar | a=b:NoSchedule c:NoExecute-
            cluster/foo      | a=b
            """)
    void splitsAtTheFirstTaint(String resources, String taints) {
        assertThat(TaintArguments.split(Cli.words(resources + " " + taints)))
                .isEqualTo(new TaintArguments(Cli.words(resources), Cli.words(taints)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clusters a- foo | before taint changes: foo
            clusters foo    | at least one taint update
            """)
    void refuses(String arguments, String error) {
        assertThatThrownBy(() -> TaintArguments.split(Cli.words(arguments))).hasMessageContaining(error);
    }
}
