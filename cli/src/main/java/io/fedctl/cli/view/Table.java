package io.fedctl.cli.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Columns aligned as kubectl aligns them. An empty cell shows as {@code <none>}, so that awk finds every field. */
public final class Table {
    /** One field of a row. */
    public record Cell(String text, Colour colour) {
        public Cell {
            text = text.isEmpty() ? "<none>" : TextLayout.printable(text);
        }

        public static Cell of(String text) {
            return new Cell(text, Colour.PLAIN);
        }
    }

    private static final int GAP = 3;

    private final List<List<Cell>> rows = new ArrayList<>();

    public Table(List<String> headings, boolean showHeadings) {
        if (showHeadings) {
            rows.add(headings.stream()
                    .map(heading -> new Cell(heading, Colour.BOLD))
                    .toList());
        }
    }

    public void add(List<Cell> row) {
        rows.add(row);
    }

    public void print(TextLayout layout) {
        print(layout, GAP, Integer.MAX_VALUE);
    }

    /** Prints within the layout's width. The last column wraps, or goes below the others if they leave it little room. */
    void fit(TextLayout layout) {
        int[] widths = widths();
        print(
                layout,
                Arrays.stream(widths).sum() + GAP * (widths.length - 1L) <= layout.width() ? GAP : GAP - 1,
                layout.width());
    }

    private void print(TextLayout layout, int gap, int width) {
        int[] widths = widths();
        int last = widths.length - 1;
        int start = Arrays.stream(widths).sum() + gap * last - (last < 0 ? 0 : widths[last]);
        for (List<Cell> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < last; column++) {
                Cell cell = row.get(column);
                line.append(layout.paint(cell.colour(), cell.text()));
                line.append(" ".repeat(widths[column] - TextLayout.length(cell.text()) + gap));
            }
            Cell cell = row.get(last);
            boolean beside = TextLayout.length(cell.text()) <= width - start
                    || Stream.of(cell.text().split(" ", -1)).allMatch(word -> TextLayout.length(word) <= width - start);
            int indent = beside ? start : GAP;
            String lead = beside ? line.toString() : line.toString().stripTrailing() + "\n" + " ".repeat(indent);
            for (String part : TextLayout.wrap(cell.text(), width - indent)) {
                layout.verbatim(lead + layout.paint(cell.colour(), part) + "\n");
                lead = " ".repeat(indent);
            }
        }
    }

    private int[] widths() {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        for (List<Cell> row : rows) {
            Arrays.setAll(
                    widths,
                    column -> Math.max(
                            widths[column], TextLayout.length(row.get(column).text())));
        }
        return widths;
    }
}
