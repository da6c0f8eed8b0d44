package io.fedctl.cli.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Workload;
import io.fedctl.kube.Environment;
import io.fedctl.patch.move.ClaimMover;
import io.fedctl.patch.move.MoveHook;
import io.fedctl.patch.move.TrafficSwitch;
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
import org.junit.jupiter.params.provider.CsvSource;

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
    void tellsAMoverAndASwitchTheirFactsAsText() throws Exception {
        ClaimMover mover = script("echo $FEDCTL_FROM $FEDCTL_TO $FEDCTL_NAMESPACE \"$FEDCTL_CLAIM\" $FEDCTL_PASS")
                .asMover();
        TrafficSwitch traffic = script("echo $FEDCTL_CLUSTER $FEDCTL_TRAFFIC").asSwitch();

        mover.run(new ClaimMover.Pass("a", "b", "shop", "$(data)", false));
        mover.run(new ClaimMover.Pass("b", "a", "shop", "data", true));
        traffic.run("a", false);
        traffic.run("a", true);

        assertThat(output).containsExactly("a b shop $(data) warm", "b a shop data final", "a off", "a on");
    }

    @Test
    void runsAnArgumentListWithoutAShell() throws InterruptedException {
        new ShellCommand(List.of("echo", "$TEAM; *"), ENVIRONMENT, output::add).run(Map.of());

        assertThat(output).containsExactly("$TEAM; *");
    }

    @Test
    void aFailureHasTheStatusAndNothingOfTheOutput() {
        assertThatThrownBy(() -> script("echo hunter2; exit 3").run(Map.of()))
                .isInstanceOf(FedctlException.class)
                .hasMessage("the command exited with status 3");
        assertThat(output).containsExactly("hunter2");
    }

    @Test
    void namesAProgramThatCannotStartOnlyInTheOutput() {
        assertThatThrownBy(() -> new ShellCommand(List.of("./no-such-program"), ENVIRONMENT, output::add).run(Map.of()))
                .hasMessage("the command exited with status 127");
        assertThat(output).anyMatch(line -> line.contains("no-such-program"));
    }

    @Test
    void handsOnExportedFunctionsAndVariablesOfAnyName() throws InterruptedException {
        new ShellCommand(List.of("bash", "-c", "upgrade"), ENVIRONMENT, output::add)
                .run(Map.of("BASH_FUNC_upgrade%%", "() { printenv a.b; }", "a.b", "kept"));

        assertThat(output).containsExactly("kept");
    }

    @Test
    void aFailedCommandLeavesNothingRunning() {
        assertThatThrownBy(() -> script("sleep 600 & echo $!; false").run(Map.of()))
                .isInstanceOf(FedctlException.class);

        assertThat(output).hasSize(1).noneMatch(ShellCommandTest::runs);
    }

    @Test
    void doesNotWaitForAChildThatIsLeftInTheBackground() throws InterruptedException {
        script("sleep 600 & echo $!").run(Map.of());

        assertThat(ProcessHandle.of(Long.parseLong(output.take())).orElseThrow().destroy())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""            | sleep 600 & echo $!
            trap '' TERM; | sleep 600 & echo $!
            ""            | (sleep 600 & echo $!)
            ""            | bash -c 'set -m; sleep 600 & echo $!'
            """)
    void anInterruptEndsAllThatTheProcessStarted(String prelude, String child) throws InterruptedException {
        FutureTask<Void> run = new FutureTask<>(() -> {
            script(prelude + child + "; echo $$; sleep 600").run(Map.of());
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
                .hasMessage("the command was stopped");
        assertThat(pids).noneMatch(ShellCommandTest::runs);
    }

    @Test
    void aHookGetsItsMoveAsTextInTheEnvironment() throws Exception {
        script("env | grep ^FEDCTL_ | sort")
                .asHook()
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
        return ShellCommand.script("--check", script, ENVIRONMENT, output::add);
    }

    /** Where nothing reaps orphans, as in many containers, a dead one stays listed, but with no program. */
    private static boolean runs(String pid) {
        return ProcessHandle.of(Long.parseLong(pid))
                .flatMap(process -> process.info().command())
                .isPresent();
    }
}
