package io.fedctl.patch.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Source;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.ApiException.Kind;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.merge.MergePatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileFleetTest {
    private static final Ref FOO = new Ref(Cluster.TYPE, "", "foo");
    private static final String FILE = """
            apiVersion: cluster.karmada.io/v1alpha1
            kind: Cluster
            metadata:
              name: foo
              uid: first
              resourceVersion: "7"
            """;

    private final Fleet fleet = FileFleet.of(source(FILE));

    @Test
    void refusesAWriteThatWasMadeFromAnEarlierState() {
        Resource read = fleet.get(FOO);
        Resource written = fleet.update(FOO, read.withLabel("a", "1"), false);

        assertFails(Kind.CONFLICT, () -> fleet.update(FOO, read.withLabel("b", "2"), false));
        assertFails(
                Kind.CONFLICT,
                () -> fleet.patch(
                        FOO, MergePatch.locked(read, read.withLabel("b", "2")).orElseThrow(), true));
        assertThat(fleet.update(FOO, written.withLabel("b", "2"), false).labels())
                .containsOnlyKeys("a", "b");
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void refusesAnotherVersionOrUid(boolean advance) {
        Fleet saved = FileFleet.of(source(FILE), new FileFleet.Options(advance, Optional.empty()));
        Resource read = saved.get(FOO);

        for (String field : List.of("uid", "resourceVersion")) {
            Resource other = read.with(TextNode.valueOf("other"), "metadata", field);
            assertFails(Kind.CONFLICT, () -> saved.update(FOO, other, false));
            assertFails(Kind.CONFLICT, () -> saved.patch(FOO, other.json(), false));
        }
        assertFails(Kind.CONFLICT, () -> saved.delete(FOO, "other", false));
        assertThat(saved.get(FOO)).isEqualTo(read);
    }

    @Test
    void doesNotBringADeletedObjectBack() {
        Fleet two = FileFleet.of(source(FILE + "---\n" + FILE.replace("foo", "bar")));
        Resource read = two.get(FOO);
        two.delete(FOO, "first", false);

        assertFails(Kind.NOT_FOUND, () -> two.update(FOO, read, false));
        assertFails(Kind.NOT_FOUND, () -> two.delete(FOO, "first", false));
    }

    @Test
    void keepsTheVersionThroughADryRunAndAWriteThatChangesNothing() {
        Resource read = fleet.get(FOO);

        assertThat(fleet.update(FOO, read.withLabel("a", "1"), true).resourceVersion())
                .isEqualTo("7");
        assertThat(fleet.update(FOO, read, false)).isEqualTo(read);
    }

    @ParameterizedTest
    @CsvSource({"true, 8", "false, 7"})
    void leavesTheVersionInTheFileAsItWas(boolean advance, String inMemory, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("fleet.yaml"), FILE);

        try (Fleet inPlace =
                FileFleet.inPlace(file, new FileFleet.Options(advance, Optional.empty()), new Cancellation())) {
            assertThat(inPlace.update(FOO, inPlace.get(FOO).withLabel("a", "b"), false)
                            .resourceVersion())
                    .isEqualTo(inMemory);
            inPlace.commit();
        }

        assertThat(file).hasContent(FILE + "  labels:\n    a: b\n");
    }

    private static Source source(String text) {
        return new Source("fleet.yaml", text.getBytes(UTF_8));
    }

    private static void assertFails(Kind kind, ThrowingCallable write) {
        assertThatThrownBy(write)
                .isInstanceOfSatisfying(
                        ApiException.class, e -> assertThat(e.kind()).isEqualTo(kind));
    }
}
