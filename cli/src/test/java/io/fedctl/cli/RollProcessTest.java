package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a real process leaves behind when it is killed, or cannot write. */
class RollProcessTest extends OnRealServer {
    @BeforeEach
    void givenACluster() {
        given(Fixtures.with(Fixtures.cluster("a"), "spec: {syncMode: Push}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"KILL", "TERM"})
    void allThatCommandStartedEndsWithItsDriver(String signal) throws IOException {
        Path script = fedctl.file("upgrade", """
                trap '' TERM
                (sleep 600 & echo $! >> pids)
                (timeout 600 sleep 600 & echo $! >> pids)
                echo $$ >> pids
                kill -$1 $PPID
                sleep 600
                """);

        Ran.process(fedctl.process(java("roll a --reason R -- sh " + script + " " + signal)));

        List<String> pids = Files.readAllLines(home.resolve("pids"));
        assertThat(pids).hasSize(3);
        Unchecked.until(() -> pids.stream()
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .allMatch(process -> process.info().command().isEmpty()));
    }

    @Test
    void aHistoryThatCannotBeWrittenKeepsNoEmptyEntry() {
        List<String> line = new ArrayList<>(List.of("sh", "-c", "ulimit -f 0; exec \"$@\"", "sh"));
        line.addAll(java("cordon a"));

        assertThat(Ran.process(fedctl.process(line)).exited(0).err()).contains("not recorded in the history");
        assertThat(home.resolve(".local/state/fedctl/history")).isEmptyDirectory();
    }

    private static List<String> java(String line) {
        return Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-XX:-UsePerfData",
                                "-cp",
                                System.getProperty("java.class.path"),
                                Main.class.getName()),
                        Cli.words(line).stream())
                .toList();
    }
}
