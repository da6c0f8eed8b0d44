package io.fedctl.cli.view;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes Markdown. Text from users and servers is escaped, so it never becomes markup. */
public class MarkdownWriter {
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|#~&$]");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final TextLayout layout;

    public MarkdownWriter(TextLayout layout) {
        this.layout = layout;
    }

    public void paragraph(String markup) {
        layout.line("");
        layout.line(markup);
    }

    public void table(List<String> headings, Stream<List<String>> rows) {
        paragraph(row(headings));
        layout.line("|" + "---|".repeat(headings.size()));
        rows.map(MarkdownWriter::row).forEach(layout::line);
    }

    /** The fence is longer than any run of backticks inside it. */
    public void code(String language, List<String> lines) {
        if (lines.isEmpty()) {
            return;
        }
        int longest = lines.stream()
                .flatMap(line -> BACKTICKS.matcher(line).results())
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, longest + 1));
        paragraph(fence + language);
        lines.forEach(layout::line);
        layout.line(fence);
    }

    private static String row(List<String> cells) {
        return cells.stream().map(MarkdownWriter::escape).collect(joining(" | ", "| ", " |"));
    }

    public static String escape(String text) {
        return MARKUP.matcher(TextLayout.printable(text)).replaceAll("\\\\$0");
    }

    public static List<String> capitalised(List<String> headings) {
        return headings.stream()
                .map(each -> each.charAt(0) + each.substring(1).toLowerCase(Locale.ROOT))
                .toList();
    }
}
