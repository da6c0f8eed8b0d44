package io.fedctl.cli.internal.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Workload;
import io.fedctl.patch.connect.Environment;
import io.fedctl.patch.move.MoveHook;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ShellCommandTest {
    private static final Environment ENVIRONMENT = new Environment(
            Map.of("PATH", System.getenv("PATH"), "TEAM", "shop"), Path.of("none"), false, line -> {}, line -> {});

    private final BlockingQueue<String> output = new LinkedBlockingQueue<>();

    @Test
    void passesBothStreamsOnAndReadsAnEmptyInput() throws InterruptedException {
        script("cat; echo $TEAM ${HOME:-homeless}; echo $FACT >&2").run(Map.of("FACT", "known"));

        assertThat(output).containsExactly("shop homeless", "known");
    }

    @Test
    void runsAnArgumentListWithoutAShell() throws InterruptedException {
        ShellCommand.of(List.of("echo", "$TEAM; *"), ENVIRONMENT, output::add).run(Map.of());

        assertThat(output).containsExactly("$TEAM; *");
    }

    @Test
    void aFailureHasTheStatusAndTheLastLines() {
        assertThatThrownBy(() -> script("seq 7; echo; exit 3").run(Map.of()))
                .isInstanceOf(FedctlException.class)
                .hasMessage("the command exited with status 3: 3 | 4 | 5 | 6 | 7");
        assertThatThrownBy(() -> script("false").run(Map.of())).hasMessage("the command exited with status 1");
        assertThatThrownBy(() -> script("printf %0999d 0; false").run(Map.of()))
                .hasMessageEndingWith(": " + "0".repeat(200) + "...");
    }

    @Test
    void namesAProgramThatCannotStart() {
        assertThatThrownBy(() -> ShellCommand.of(List.of("./no-such-program"), ENVIRONMENT, output::add)
                        .run(Map.of()))
                .isInstanceOf(FedctlException.class)
                .hasMessageContainingAll("cannot run \"./no-such-program\"", "No such file");
    }

    @Test
    void doesNotWaitForAChildThatIsLeftInTheBackground() throws InterruptedException {
        script("sleep 600 & echo $!").run(Map.of());

        assertThat(ProcessHandle.of(Long.parseLong(output.take())).orElseThrow().destroy())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "trap '' TERM;"})
    void anInterruptEndsTheProcessWithItsChildren(String prelude) throws InterruptedException {
        FutureTask<Void> run = new FutureTask<>(() -> {
            script(prelude + "sleep 600 & echo $$; echo $!; wait").run(Map.of());
            return null;
        });
        Thread thread = new Thread(run);
        thread.start();
        List<String> pids = List.of(output.take(), output.take());
        assertThat(pids).allMatch(ShellCommandTest::runs);

        thread.interrupt();

        assertThatThrownBy(run::get)
                .cause()
                .isInstanceOf(InterruptedException.class)
                .hasMessage("the command was stopped: " + String.join(" | ", pids));
        assertThat(pids).noneMatch(ShellCommandTest::runs);
    }

    @Test
    void aHookGetsItsMoveAsTextInTheEnvironment() throws InterruptedException {
        new ShellHook(script("env | grep ^FEDCTL_ | sort"))
                .run(new MoveHook.Call(
                        MoveHook.Operation.ROLLBACK,
                        new Workload.Id("binding", "shop", "Deployment", "$(exit 1); 'web'"),
                        Set.of("foo"),
                        Set.of("baz", "bar")));

        assertThat(output)
                .containsExactly(
                        "FEDCTL_FROM=foo",
                        "FEDCTL_KIND=Deployment",
                        "FEDCTL_NAME=$(exit 1); 'web'",
                        "FEDCTL_NAMESPACE=shop",
                        "FEDCTL_OPERATION=rollback",
                        "FEDCTL_TO=bar,baz");
    }

    private ShellCommand script(String script) {
        return ShellCommand.script(script, ENVIRONMENT, output::add);
    }

    /** Where nothing reaps orphans, as in many containers, a dead one stays listed, but with no program. */
    private static boolean runs(String pid) {
        return ProcessHandle.of(Long.parseLong(pid))
                .flatMap(process -> process.info().command())
                .isPresent();
    }
}
