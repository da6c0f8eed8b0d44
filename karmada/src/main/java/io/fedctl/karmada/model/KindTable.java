package io.fedctl.karmada.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Manifest;
import io.fedctl.api.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Reads {@code kinds.yaml}. A fleet uses few of its API groups, so each is parsed when it is first asked for. */
final class KindTable {
    static final String CORE_GROUP = "core";

    private static final String FILE = "kinds.yaml";
    private static final Map<String, String> DOCUMENTS = documentsByGroup();
    private static final Map<String, Map<String, Kind>> PARSED = new ConcurrentHashMap<>();

    private KindTable() {}

    static Set<String> groups() {
        return DOCUMENTS.keySet();
    }

    /** The listed kinds of an API group, by name. */
    static Map<String, Kind> kindsOf(String group) {
        return DOCUMENTS.containsKey(group) ? PARSED.computeIfAbsent(group, KindTable::parse) : Map.of();
    }

    static JsonNode document(String group) {
        byte[] text = requireNonNull(DOCUMENTS.get(group)).getBytes(UTF_8);
        return Manifest.documents(new Source(FILE, text)).get(0);
    }

    private static Map<String, Kind> parse(String group) {
        JsonNode document = document(group);
        Map<String, Kind> kinds = new HashMap<>();
        Json.strings(document.path("passive")).forEach(name -> kinds.put(name, Kind.PASSIVE));
        Json.strings(document.path("observers")).forEach(name -> kinds.put(name, Kind.OBSERVER));
        Json.strings(document.path("routes")).forEach(name -> kinds.put(name, Kind.ROUTE));
        for (JsonNode row : document.path("rows")) {
            Kind kind = new Kind(row);
            Json.strings(row.path("kinds")).forEach(name -> kinds.put(name, kind));
        }
        return Map.copyOf(kinds);
    }

    private static Map<String, String> documentsByGroup() {
        try (InputStream in = requireNonNull(KindTable.class.getResourceAsStream(FILE), FILE)) {
            return Stream.of(new String(in.readAllBytes(), UTF_8).split("(?m)^---\\R", -1))
                    .skip(1)
                    .collect(toUnmodifiableMap(KindTable::groupOf, document -> document));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String groupOf(String document) {
        return document.substring("group:".length(), document.indexOf('\n')).strip();
    }
}
