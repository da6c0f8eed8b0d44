package io.fedctl.cli.view;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.edit.Expiry;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Document;
import io.fedctl.api.text.Json;
import io.fedctl.cli.view.Table.Cell;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What {@code get} prints. Each method says how many rows there were, and prints no headings over none.
 *
 * @param headings whether tables start with their column names
 */
public record Listings(Terminal terminal, Platform platform, Format format, boolean headings, Instant now) {
    /**
     * Prints objects of one platform.
     *
     * @param single whether one object was asked for by name, which is then printed without a List around it
     */
    public int objects(List<Resource> objects, boolean single) {
        Page page = terminal.out();
        if (format == Format.NAME) {
            objects.forEach(object -> page.line(Ref.of(platform.type(), object).toString()));
        } else if (format.isDocument() && single) {
            objects.forEach(object -> format.print(forPrinting(object), page));
        } else if (format.isDocument()) {
            printList("v1", "List", Json.lazyArray(objects, Listings::forPrinting), format, page);
        } else {
            List<Platform.Column> columns = platform.columns().stream()
                    .filter(column -> !column.wide() || isWide())
                    .toList();
            List<String> names = new ArrayList<>(List.of("NAME", "READY", "CORDONED"));
            columns.forEach(column -> names.add(column.heading()));
            names.addAll(isWide() ? List.of("TAINTS", "LABELS") : List.of("TAINTS"));
            printTable(
                    names, objects.stream().map(object -> row(columns, object)).toList());
        }
        return objects.size();
    }

    /** Prints the wanted taints of some objects, and warns of the notes that cannot be read. */
    public int taints(List<Resource> objects, Predicate<Taint> wanted) {
        List<TaintRow> rows = objects.stream()
                .flatMap(object -> TaintRow.of(Ref.of(platform.type(), object), object, now))
                .filter(row -> wanted.test(row.taint()))
                .toList();
        print("TaintList", rows, TaintRow::toJson, TaintRow.headings(nameHeading()), row -> row.cells(now, isWide()));
        objects.forEach(object -> new Expiry(now).apply(object).warnings().forEach(terminal::warning));
        return rows.size();
    }

    /**
     * Prints the workloads that are on some objects.
     *
     * @param unplaced whether those that are placed nowhere follow them
     */
    public int workloads(List<Resource> objects, List<Workload> workloads, boolean unplaced) {
        List<WorkloadRow> rows = new ArrayList<>(WorkloadRow.of(platform.type(), objects, workloads, now));
        if (unplaced) {
            rows.addAll(WorkloadRow.nowhere(platform.type(), workloads));
        }
        List<String> names = WorkloadRow.headings(nameHeading(), isWide());
        print("WorkloadList", rows, WorkloadRow::toJson, names, row -> row.cells(now, isWide()));
        return rows.size();
    }

    /** Like kubectl, leaves out the server's bookkeeping of field owners. */
    static JsonNode forPrinting(Resource object) {
        return object.with(null, "metadata", "managedFields").json();
    }

    private String nameHeading() {
        return Platforms.federations().contains(platform) ? "CLUSTER" : "NAME";
    }

    private boolean isWide() {
        return format == Format.WIDE;
    }

    private List<Cell> row(List<Platform.Column> columns, Resource object) {
        String ready = platform.readiness(object, now);
        boolean cordoned = platform.cordon().isOn(object);
        List<Cell> row = new ArrayList<>(List.of(
                Cell.of(object.name()),
                new Cell(ready, ready.equals("True") ? Colour.GREEN : Colour.RED),
                new Cell(cordoned ? "yes" : "no", cordoned ? Colour.YELLOW : Colour.PLAIN)));
        columns.forEach(column -> row.add(Cell.of(column.value().apply(object))));
        row.add(Cell.of(object.taints().stream().map(Taint::toString).collect(joining(","))));
        if (isWide()) {
            row.add(Cell.of(new TreeMap<>(object.labels())
                    .entrySet().stream().map(Object::toString).collect(joining(","))));
        }
        return row;
    }

    private <T> void print(
            String kind,
            List<T> rows,
            Function<T, JsonNode> toJson,
            List<String> names,
            Function<T, List<Cell>> toCells) {
        if (format.isDocument()) {
            printList(Document.API_VERSION, kind, Json.lazyArray(rows, toJson), format, terminal.out());
        } else {
            printTable(names, rows.stream().map(toCells).toList());
        }
    }

    static void printList(String apiVersion, String kind, JsonNode items, Format format, Page page) {
        format.print(
                Json.object().put("apiVersion", apiVersion).put("kind", kind).set("items", items), page);
    }

    private void printTable(List<String> names, List<List<Cell>> rows) {
        Table table = new Table(headings && !rows.isEmpty() ? names : List.of());
        rows.forEach(table::add);
        table.print(terminal.out());
    }
}
