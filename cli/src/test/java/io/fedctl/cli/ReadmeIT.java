package io.fedctl.cli;

import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.OnExampleFleet;
import io.fedctl.cli.testkit.StandIn;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The README's commands print what it shows. */
class ReadmeIT extends OnExampleFleet {
    private static final Pattern TRANSCRIPT = Pattern.compile("^\\$ (.*)\n((?:(?!\\$ |```).*\n)*)", Pattern.MULTILINE);

    @Test
    void theReadmesCommandsPrintWhatItShows() {
        List<MatchResult> transcripts = TRANSCRIPT
                .matcher(Checkout.read(Checkout.ROOT.resolve("README.md")))
                .results()
                .toList();

        StandIn controllers = new StandIn(plane);
        try (controllers) {
            assertThat(transcripts).hasSizeGreaterThan(3).allSatisfy(each -> assertShows(each.group(1), each.group(2)));
        }
    }

    /** A long line is shown wrapped, with an indent. Where lines are left out, those that are shown must be printed. */
    private void assertShows(String command, String shown) {
        List<String> printed = settled(shell(command + " 2>&1").ok());
        List<String> expected = settled(shown.replace("\n    ", " ").replace("...\n", ""));

        assertThat((command + "\n" + shown).lines()).allMatch(line -> line.length() <= 100);
        if (shown.contains("...\n")) {
            assertThat(printed).containsSubsequence(expected);
        } else {
            assertThat(printed).isEqualTo(expected);
        }
    }

    /** The lines without those of passing waits, and with those of moves, which run side by side, in a fixed order. */
    private static List<String> settled(String output) {
        Map<Boolean, List<String>> lines = timeless(output)
                .replaceAll(" \\[\\d+ of (\\d+)]", " [N of $1]")
                .lines() // A duplicated workload may be back by itself before fedctl would move it.
                .filter(line -> !line.startsWith("waiting for") && !line.contains(": moving back "))
                .collect(partitioningBy(line -> line.matches(".*: (moving|ready on) .*")));
        return Stream.concat(
                        lines.get(false).stream(),
                        lines.get(true).stream().sorted().distinct())
                .toList();
    }

    /** Blanks out times, ages and the column widths that depend on them. */
    private static String timeless(String output) {
        return output.replaceAll("\\w+Z-\\w{4}|\\d{4}-\\d\\d-\\d\\dT[\\d:]+Z|\\b(\\d+[dhms])+\\b", "TIME")
                .replaceAll(" +", " ");
    }
}
