package io.fedctl.cli.view;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes Markdown. Text from users and servers is escaped, so it never becomes markup. */
final class MarkdownWriter {
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|#~&$]");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final Page page;

    MarkdownWriter(Page page) {
        this.page = page;
    }

    /** The first line of a document. */
    void title(String text) {
        page.line("## " + escape(text));
    }

    void section(String heading) {
        paragraph("### " + escape(heading));
    }

    void text(String text) {
        paragraph(escape(text));
    }

    void bold(String text) {
        paragraph("**" + escape(text) + "**");
    }

    /** A text after a bold label. */
    void labelled(String label, String text) {
        paragraph("**" + escape(label) + ":** " + escape(text));
    }

    void list(List<String> items) {
        page.line("");
        items.forEach(item -> page.line("- " + escape(item)));
    }

    void paragraph(String markup) {
        page.line("");
        page.line(markup);
    }

    void table(List<String> headings, Stream<List<String>> rows) {
        paragraph(row(headings));
        page.line("|" + "---|".repeat(headings.size()));
        rows.map(MarkdownWriter::row).forEach(page::line);
    }

    /** The fence is longer than any run of backticks inside it. */
    void code(String language, List<String> lines) {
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
        lines.forEach(page::line);
        page.line(fence);
    }

    private static String row(List<String> cells) {
        return cells.stream().map(MarkdownWriter::escape).collect(joining(" | ", "| ", " |"));
    }

    private static String escape(String text) {
        return MARKUP.matcher(Page.printable(text)).replaceAll("\\\\$0");
    }

    static List<String> capitalised(List<String> headings) {
        return headings.stream()
                .map(each -> each.charAt(0) + each.substring(1).toLowerCase(Locale.ROOT))
                .toList();
    }
}
