package io.fedctl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Relay;
import io.fedctl.cli.testkit.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The launcher, and what only a real process shows: signals, pipes, terminals and true concurrency. */
class ProcessIT extends OnRealServer {
    private static final String LAUNCHER = Checkout.path("fedctl");

    @BeforeEach
    void givenClusters() {
        given(Fixtures.cluster("foo"), Fixtures.cluster("bar"));
    }

    @Test
    void twentySimultaneousWritersAllSucceedAndLoseNothing() {
        launch("version").ok();

        IntStream.range(0, 20)
                .mapToObj(i -> start("taint clusters foo t" + i + ":NoSchedule"))
                .toList()
                .forEach(writer -> Ran.of(writer).ok());

        assertThat(taintsOf("foo")).hasSize(20);
        assertThat(fedctl.run("history -o name").ok()).hasLineCount(20);
    }

    @Test
    void simultaneousProcessesTakeTurnsOnAFile() {
        String offline =
                "--offline " + fedctl.file("fleet.json", Fixtures.cluster("foo").toString());

        IntStream.range(0, 6)
                .mapToObj(i -> start(offline + " --in-place taint clusters foo t" + i + ":NoSchedule"))
                .toList()
                .forEach(writer -> Ran.of(writer).ok());

        assertThat(fedctl.run(offline + " get taints --no-headers").ok()).hasLineCount(6);
    }

    @Test
    void runsThroughASymlinkFromAnyFolderInAnyLocale() throws IOException {
        Files.createSymbolicLink(home.resolve("my link"), Path.of(LAUNCHER));

        assertThat(shell("LC_ALL=C './my link' cordon foo --reason \"$(printf 'caf\\303\\251')\"")
                        .ok())
                .isEqualTo("cluster/foo cordoned\n");
        assertThat(fedctl.run("get taints").ok()).contains("café");
    }

    @Test
    void buildsWhenASourceIsNewerAndMakesItsArchiveOnceAmongManyStarts() throws IOException {
        fedctl.file(
                "bin/mvn",
                "#!/bin/sh\necho built >> builds; mkdir -p cli/target; cp '" + Checkout.path("cli/target/fedctl.jar")
                        + "' cli/target/\n");
        shell(
                        "chmod +x bin/mvn; mkdir -p 'a copy/cli/src/main'; cd 'a copy'; cp \"$0\" .; touch pom.xml cli/pom.xml; cp -r \"${0%/*}/cli/src/main/launch\" cli/src/main/")
                .ok();
        String version = "PATH=$PWD/bin:$PATH 'a copy/fedctl' version";

        assertThat(shell((version + " & ").repeat(4) + "wait").ok().lines())
                .hasSize(4)
                .allMatch(line -> line.startsWith("fedctl "));
        assertThat(home.resolve("a copy/builds")).hasContent("built");
        assertThat(home.resolve("a copy/cli/target/fedctl.jsa")).isNotEmptyFile();
        assertThat(shell(version).exited(0).err()).isEmpty();

        Files.writeString(home.resolve("a copy/cli/src/main/New.java"), "");
        assertThat(shell(version).exited(0).err()).contains("building");
    }

    @Test
    void saysWhatWasAndWasNotChangedOnCtrlC() throws IOException {
        CompletableFuture<Process> running = new CompletableFuture<>();
        proxy().once("PATCH .*/bar", call -> {
            shell("kill -INT " + running.join().pid()).ok();
            call.stall();
        });
        given(Fixtures.cluster("baz"));

        // A process that a build starts may inherit an ignored SIGINT.
        running.complete(
                fedctl.process(Cli.words("env --default-signal=INT '" + LAUNCHER + "' cordon foo bar baz --parallel 1"))
                        .start());

        Ran ran = Ran.of(running.join()).exited(130);
        assertThat(ran.out()).isEqualTo("cluster/foo cordoned\n");
        assertThat(ran.err()).contains("cluster/bar unknown", "cluster/baz skipped");
    }

    @Test
    void undoesARunThatWasKilled() {
        CompletableFuture<Process> running = new CompletableFuture<>();
        proxy().once("PATCH", call -> {
            call.applyUnseen();
            running.join().destroyForcibly().onExit().join();
            call.drop();
        });
        running.complete(start("cordon foo bar --parallel 1"));
        running.join().onExit().join();

        assertThat(fedctl.run("undo").ok()).isEqualTo("cluster/foo reverted\ncluster/bar unchanged\n");
    }

    @Test
    void endsQuietlyOnAClosedPipeButNotOnAFullDisk() {
        assertThat(shell("set -o pipefail; \"$0\" cordon --all | true")).isEqualTo(new Ran(0, "", ""));
        assertThat(taintsOf("foo")).hasSize(1);
        assertThat(shell("\"$0\" snapshot > /dev/full").failed()).contains("incomplete");
    }

    @Test
    void letsAPluginPromptOnTheTerminalAndGivesAProxyItsPassword() throws IOException {
        fedctl.file("plugin", """
                #!/bin/sh
                echo 'Your token?' >&2
                read -r token
                echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "'$token'"}}'
                """);
        try (Relay relay = Relay.asProxy(plane.server().getPort())) {
            String cluster = "server: %s, certificate-authority: %s, proxy-url: 'http://me:p%%40ss@%s'"
                    .formatted(plane.server(), plane.file("ca.crt"), relay.address());
            fedctl.with(
                    "KUBECONFIG",
                    fedctl.file(
                            "config",
                            ControlPlane.kubeconfigWith(
                                    cluster,
                                    "exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Always, command: ./plugin}")));

            String screen = shell("chmod +x plugin; echo " + plane.token()
                            + " | FEDCTL=$0 script -qec '\"$FEDCTL\" cordon foo' /dev/null")
                    .ok();

            assertThat(screen).contains("Your token?", "cluster/foo cordoned");
            assertThat(relay.connects().get(0))
                    .contains("Basic " + Base64.getEncoder().encodeToString("me:p@ss".getBytes(UTF_8)));
        }
    }

    @Test
    void completesLiveNamesAndEffectsInBash() {
        String script = """
                source <("$0" completion bash)
                try() { COMP_LINE="$0 $1"; COMP_POINT=${#COMP_LINE}; _fedctl fedctl "$2"; echo "${COMPREPLY[*]}"; }
                try 'taint clusters ' ''
                try 'taint clusters foo a=b:NoE' NoE
                """;

        assertThat(shell(script).ok()).isEqualTo("bar foo\nNoExecute\n");
    }

    private Ran launch(String line) {
        return Ran.of(start(line));
    }

    private Process start(String line) {
        return Unchecked.get(fedctl.process(Cli.words("'" + LAUNCHER + "' " + line))::start);
    }

    private Ran shell(String script) {
        return Ran.process(fedctl.process(List.of("bash", "-c", script, LAUNCHER)));
    }
}
