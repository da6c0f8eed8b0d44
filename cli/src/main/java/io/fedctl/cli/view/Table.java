package io.fedctl.cli.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Columns aligned as kubectl aligns them. An empty cell shows as {@code <none>}, so that awk finds every field. */
final class Table {
    /** One field of a row. */
    record Cell(String text, Colour colour) {
        public Cell {
            text = text.isEmpty() ? "<none>" : Page.printable(text);
        }

        static Cell of(String text) {
            return new Cell(text, Colour.PLAIN);
        }
    }

    private static final int GAP = 3;

    private final List<List<Cell>> rows = new ArrayList<>();

    /** With no headings, the table has only its rows. */
    Table(List<String> headings) {
        if (!headings.isEmpty()) {
            add(Colour.BOLD, headings);
        }
    }

    /** A table with no colour in its rows. */
    static Table of(List<String> headings, Stream<List<String>> rows) {
        Table table = new Table(headings);
        rows.forEachOrdered(row -> table.add(Colour.PLAIN, row));
        return table;
    }

    void add(List<Cell> row) {
        rows.add(row);
    }

    void add(Colour colour, List<String> row) {
        add(row.stream().map(text -> new Cell(text, colour)).toList());
    }

    void print(Page page) {
        print(page, GAP, Integer.MAX_VALUE);
    }

    /** Prints within the layout's width. The last column wraps, or goes below the others if they leave it little room. */
    void fit(Page page) {
        int[] widths = widths();
        print(
                page,
                Arrays.stream(widths).sum() + GAP * (widths.length - 1L) <= page.width() ? GAP : GAP - 1,
                page.width());
    }

    private void print(Page page, int gap, int width) {
        int[] widths = widths();
        int last = widths.length - 1;
        int start = Arrays.stream(widths).sum() + gap * last - (last < 0 ? 0 : widths[last]);
        for (List<Cell> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < last; column++) {
                Cell cell = row.get(column);
                line.append(page.paint(cell.colour(), cell.text()));
                line.append(" ".repeat(widths[column] - Page.length(cell.text()) + gap));
            }
            Cell cell = row.get(last);
            boolean beside = Page.length(cell.text()) <= width - start
                    || Stream.of(cell.text().split(" ", -1)).allMatch(word -> Page.length(word) <= width - start);
            int indent = beside ? start : GAP;
            String lead = beside ? line.toString() : line.toString().stripTrailing() + "\n" + " ".repeat(indent);
            for (String part : Page.wrap(cell.text(), width - indent)) {
                page.verbatim(lead + page.paint(cell.colour(), part) + "\n");
                lead = " ".repeat(indent);
            }
        }
    }

    private int[] widths() {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        for (List<Cell> row : rows) {
            Arrays.setAll(
                    widths,
                    column ->
                            Math.max(widths[column], Page.length(row.get(column).text())));
        }
        return widths;
    }
}
