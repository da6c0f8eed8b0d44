package io.fedctl.cli;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.PublicApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the public classes to config/public-api.txt, to which lines are only ever added. */
class ReleasedApiTest {
    private static final Path LIST = Checkout.ROOT.resolve("config/public-api.txt");
    private static final SortedSet<String> NOW = PublicApi.ofProduct();

    @Test
    void keepsAllThatWasReleased() throws IOException {
        assertThat(PublicApi.breaks(Set.copyOf(Files.readAllLines(LIST)), NOW)).isEmpty();
    }

    @Test
    void promisesNothingByAccident() throws IOException {
        SortedSet<String> listed = new TreeSet<>(Files.readAllLines(LIST));
        if (Boolean.getBoolean("fedctl.promise")
                && PublicApi.breaks(listed, NOW).isEmpty()) {
            listed.addAll(NOW);
            Files.write(LIST, listed);
        }

        assertThat(NOW.stream().filter(line -> !listed.contains(line)))
                .as("newly public: move it to an internal package, or promise it for good with -Dfedctl.promise=true")
                .isEmpty();
        assertThat(NOW).noneMatch(line -> line.contains(".internal."));
    }

    /** One release of an interface. */
    public interface First {
        List<String> kept();

        List<String> retyped();

        void dropped();

        void softened();
    }

    /** The next. */
    public interface Second {
        List<String> kept();

        List<Integer> retyped();

        void demanded();

        default void softened() {}

        default void offered() {}
    }

    @Test
    void tellsBreaksFromAdditions() {
        assertThat(PublicApi.breaks(asOneType(First.class), asOneType(Second.class)))
                .containsExactly(
                        "gone: T dropped(): void", "gone: T retyped(): List<String>", "new: T needs demanded()");
    }

    private static Set<String> asOneType(Class<?> type) {
        return PublicApi.of(Stream.of(type)).stream()
                .map(line -> line.replaceFirst("\\S+", "T"))
                .collect(toSet());
    }
}
