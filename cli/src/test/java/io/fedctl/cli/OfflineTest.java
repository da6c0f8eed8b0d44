package io.fedctl.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Ran;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A saved fleet, with no server and no kubeconfig. */
class OfflineTest {
    private static final String FLEET = """
            # The fleet. 🚢
            apiVersion: v1
            items:
            - apiVersion: cluster.karmada.io/v1alpha1
              kind: Cluster
              metadata: {name: foo, labels: {tier: '007'}}  # flow style
              spec:
                big: 123456789012345678901234567890
                # Ask the payments team first.
                taints:
                - {key: dedicated, value: a, effect: NoSchedule}
                ratio: 1.10
            - apiVersion: cluster.karmada.io/v1alpha1
              kind: Cluster
              metadata:
                name: bar
              spec:
                region: eu   # west
            kind: List
            """;

    @TempDir
    Path home;

    private Cli fedctl;

    @BeforeEach
    void createCli() {
        fedctl = new Cli(home);
    }

    @Test
    void onlyReadsTheFileByDefault() {
        Path file = fedctl.file("fleet.yaml", FLEET);

        assertThat(fedctl.run("--offline " + file + " taint clusters foo dedicated-")
                        .ok())
                .isEqualTo("cluster/foo untainted (offline)\n");
        assertThat(file).hasContent(FLEET);
        assertThat(home.resolve(".local")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, false, false",
        "UTF-8, true, true",
        "UTF-16LE, true, true",
        "UTF-16BE, true, false",
        "UTF-16LE, false, false"
    })
    void changesOnlyTheTaintsInPlaceHoweverTheFileWasSaved(Charset charset, boolean bom, boolean crlf)
            throws IOException {
        Function<String, byte[]> save =
                text -> ((bom ? "\uFEFF" : "") + ("---\n" + text + "---\n\n").replace("\n", crlf ? "\r\n" : "\n"))
                        .getBytes(charset);
        Path file = fedctl.file("fleet.yaml", save.apply(FLEET));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(home.resolve("link"), file);

        fedctl.run("--offline " + link + " --in-place taint clusters --all dedicated=no:NoSchedule --overwrite")
                .ok();

        String taint = "    - key: dedicated\n      value: \"no\"\n      effect: NoSchedule\n";
        assertThat(file)
                .hasBinaryContent(save.apply(FLEET.replaceFirst("    - \\{key.*\n", taint)
                        .replace("# west\n", "# west\n    taints:\n" + taint)));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
        assertThat(link).isSymbolicLink();
    }

    @Test
    void keepsTheLayoutOfJsonAndUndoesInPlace() {
        String json =
                fedctl.withStdin(FLEET).run("--offline - get clusters -o json").ok();
        String inPlace = "--in-place --offline " + fedctl.file("fleet.json", json);

        fedctl.run(inPlace + " cordon --all --reason test").ok();
        assertThat(fedctl.run(inPlace + " get clusters --taint cluster.karmada.io/unschedulable -o name")
                        .ok())
                .hasLineCount(2);
        fedctl.run(inPlace + " undo").ok();

        assertThat(home.resolve("fleet.json"))
                .hasContent(json)
                .content()
                .contains("123456789012345678901234567890", "1.10");
    }

    @Test
    void refusesToDropAComment() {
        String text = FLEET.replace("NoSchedule}", "NoSchedule}  # since March");
        Path file = fedctl.file("fleet.yaml", text);

        Ran ran = fedctl.run("--offline " + file + " --in-place taint clusters foo dedicated-")
                .exited(1);

        assertThat(ran.out()).isEmpty();
        assertThat(ran.err()).contains("fleet.yaml:4", "comment");
        assertThat(file).hasContent(text);
    }

    @Test
    void refusesToChangeAnotherClusterThroughAnAnchor() {
        String text = FLEET.replaceFirst("spec:", "spec: &shared").replaceFirst("spec:\n    region.*", "spec: *shared");
        Path file = fedctl.file("fleet.yaml", text);

        assertThat(fedctl.run("--offline " + file + " --in-place cordon foo").failed())
                .contains("anchors");
        assertThat(file).hasContent(text);
    }

    @Test
    void losesNothingToSimultaneousWriters() {
        Path file = fedctl.file("fleet.yaml", FLEET);

        IntStream.range(0, 8)
                .mapToObj(
                        i -> fedctl.start("--offline " + file + " --in-place taint clusters bar t" + i + ":NoSchedule"))
                .toList()
                .forEach(run -> run.join().ok());

        assertThat(fedctl.run("--offline " + file + " get taints bar --no-headers")
                        .ok())
                .hasLineCount(8);
    }

    static Stream<Arguments> badFiles() {
        String bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
                + IntStream.range(1, 12)
                        .mapToObj(i -> "a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(9)))
                        .collect(joining());
        return Stream.of(
                Arguments.of("", "is empty"),
                Arguments.of("just words", "fleet:1: this is not a Kubernetes object"),
                Arguments.of("a: [1,\nb: }", "fleet:2: invalid YAML"),
                Arguments.of("{\"kind\": \"List\",\n \"items\": [", "fleet:2: invalid JSON"),
                Arguments.of(FLEET + FLEET, "cluster foo stands twice"),
                Arguments.of(FLEET + "---\n" + FLEET, "cluster foo stands twice"),
                Arguments.of(FLEET.replace("- {key", "  {key"), "must be a list"),
                Arguments.of(bomb, "aliases"),
                Arguments.of("[".repeat(100_000), "levels deep"),
                Arguments.of("{\"a\":".repeat(100_000), "nesting depth"),
                Arguments.of("a: " + "x".repeat(3 << 20), "2 MiB"),
                Arguments.of(
                        "{\"kind\": \"List\", \"items\": [], \"fedctl.io/snapshot\": {\"version\": 2}}",
                        "upgrade fedctl"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badFiles")
    void refusesABadFileClearly(String content, String message) {
        assertThat(fedctl.run("--offline " + fedctl.file("fleet", content) + " cordon foo")
                        .failed())
                .contains(message)
                .hasLineCount(1);
    }

    @Test
    void refusesAHugeFileUnread() throws IOException {
        try (RandomAccessFile sparse = new RandomAccessFile(home.resolve("huge").toFile(), "rw")) {
            sparse.setLength(3L << 30);
        }

        assertThat(fedctl.run("--offline " + home.resolve("huge") + " cordon foo")
                        .failed())
                .contains("512 MiB");
    }

    @Test
    void neverTakesMissingBindingsForNoImpact() {
        assertThat(fedctl.withStdin(FLEET)
                        .run("--offline - taint clusters foo a:NoExecute --impact")
                        .failed())
                .contains("cannot tell what runs where");
    }
}
