package io.fedctl.patch.fleet;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.github.fge.jsonpatch.JsonPatchException;
import com.github.fge.jsonpatch.mergepatch.JsonMergePatch;
import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Origin;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.resource.Selector;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Manifest;
import io.fedctl.api.text.Source;
import io.fedctl.api.text.Words;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.UserFiles;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.Deadline;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fleet in a saved file. Writes stay in memory, unless it was opened in place. */
public final class FileFleet implements Fleet {
    /**
     * How a file is opened.
     *
     * @param advanceVersions whether a write advances the object's {@code resourceVersion} in memory, as on a server, so
     *     that one made from an earlier state is refused. In the file it never changes.
     * @param karmadaVersion the one to predict for, in place of a snapshot's own
     */
    public record Options(boolean advanceVersions, Optional<String> karmadaVersion) {
        public static final Options DEFAULTS = new Options(true, Optional.empty());
    }

    /** A file that is written back, and its content as it was read. */
    private record InPlace(LockedFile file, Source source) {}

    private static final String[] VERSION = {"metadata", "resourceVersion"};
    private static final String[] NAMESPACE = {"metadata", "namespace"};

    private final String name;
    private final SavedFleet saved;
    private final Origin origin;
    private final @Nullable InPlace inPlace;
    private final Options options;
    private final Map<String, Resource> objects = new LinkedHashMap<>();

    /** A forecast asks for many types that the file lacks. */
    private final Map<String, List<String>> keysByKind;

    private FileFleet(Source source, Path path, @Nullable InPlace inPlace, Options options) {
        this.options = options;
        this.name = source.name();
        this.saved = SavedFleet.read(source);
        this.inPlace = inPlace;
        String server = saved.header()
                .path("server")
                .asText(path.toAbsolutePath().normalize().toUri().toString());
        this.origin =
                new Origin(Json.text(saved.header(), "context"), server, true, inPlace == null ? "" : path.toString());
        saved.objects().forEach((key, each) -> objects.put(key, each.object()));
        this.keysByKind = objects.entrySet().stream()
                .collect(groupingBy(each -> each.getValue().kind(), mapping(Map.Entry::getKey, toList())));
    }

    /** A fleet whose file is only read. */
    public static Fleet of(Source source) {
        return of(source, Options.DEFAULTS);
    }

    public static Fleet of(Source source, Options options) {
        return new FileFleet(source, Path.of(source.name()), null, options);
    }

    /** A fleet whose file is locked until it is closed, and replaced atomically by {@link #commit}. */
    public static Fleet inPlace(Path path, Options options, Cancellation cancellation) {
        LockedFile file = LockedFile.acquire(path, cancellation);
        try {
            Source source = file.read(path.toString());
            return new FileFleet(source, file.path(), new InPlace(file, source), options);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public String user() {
        return System.getProperty("user.name");
    }

    @Override
    public String verifiedUser() {
        return user();
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(saved.warnings());
    }

    @Override
    public Optional<Instant> savedAt() {
        return Json.time(saved.header().path("time"));
    }

    @Override
    public Optional<String> statedVersion() {
        return options.karmadaVersion()
                .or(() -> Optional.ofNullable(
                        saved.header().path(Snapshot.KARMADA_VERSION).textValue()));
    }

    @Override
    public String defaultNamespace() {
        return "default";
    }

    @Override
    public synchronized Resource get(Ref ref) {
        Resource object = objects.get(key(ref));
        if (object == null) {
            requireType(ref.type());
            throw new ApiException(
                    ApiException.Kind.NOT_FOUND,
                    ref.type().qualifiedName() + " " + Words.quote(ref.name()) + " not found in " + name);
        }
        return ref.type().namespaced() && object.namespace().isEmpty()
                ? object.with(TextNode.valueOf(ref.namespace()), NAMESPACE)
                : object;
    }

    /** Sorted by name, as a server would list them. */
    @Override
    public synchronized List<Resource> list(ResourceType type, Selector selector) {
        requireType(type);
        return ofType(type)
                .filter(selector::matches)
                .sorted(comparing(Resource::namespace).thenComparing(Resource::name))
                .toList();
    }

    @Override
    public synchronized Resource patch(Ref ref, ObjectNode patch, boolean dryRun) {
        try {
            return update(ref, Resource.of(JsonMergePatch.fromJson(patch).apply(get(ref).json())), dryRun);
        } catch (JsonPatchException e) {
            throw new ApiException(ApiException.Kind.UNSUPPORTED, "cannot patch " + ref + ": " + e.getMessage());
        }
    }

    @Override
    public synchronized Resource update(Ref ref, Resource object, boolean dryRun) {
        Resource current = get(ref);
        requireCurrent(ref, "uid", object.uid(), current.uid());
        requireCurrent(ref, "resourceVersion", object.resourceVersion(), current.resourceVersion());
        Resource written = withFieldOf(current, object, VERSION);
        if (dryRun || written.equals(current)) {
            return written;
        }
        if (options.advanceVersions() && !current.resourceVersion().isEmpty()) {
            written = written.with(TextNode.valueOf(next(current.resourceVersion())), VERSION);
        }
        Resource stored = requireNonNull(objects.get(key(ref)));
        objects.put(key(ref), withFieldOf(stored, written, NAMESPACE));
        return written;
    }

    @Override
    public synchronized void delete(Ref ref, String uid, boolean dryRun) {
        if (inPlace != null) {
            throw new ApiException(
                    ApiException.Kind.REFUSED,
                    "--in-place does not delete objects; remove " + ref + " from " + name + " by hand");
        }
        requireCurrent(ref, "uid", uid, get(ref).uid());
        if (!dryRun) {
            objects.remove(key(ref));
        }
    }

    @Override
    public synchronized void commit() {
        if (inPlace == null) {
            return;
        }
        List<Manifest.Replacement> replacements = new ArrayList<>();
        saved.objects().forEach((key, old) -> {
            Resource now = asSaved(key);
            if (!now.equals(old.object())) {
                replacements.add(new Manifest.Replacement(old.slot(), old.object()::json, now::json));
            }
        });
        if (replacements.isEmpty()) {
            return;
        }
        byte[] content = inPlace.source().encode(Manifest.rewrite(inPlace.source(), replacements));
        requireFaithful(content);
        try {
            UserFiles.replace(inPlace.file().path(), content);
        } catch (IOException e) {
            throw UserFiles.failure("write", inPlace.file().path(), e);
        }
    }

    @Override
    public Watch watch(List<ResourceType> types) {
        return new Watch() {
            @Override
            public List<Resource> list(ResourceType type) {
                return FileFleet.this.list(type);
            }

            @Override
            public boolean awaitChange(Deadline deadline) {
                return false;
            }

            @Override
            public Optional<String> whyStale() {
                return Optional.of("a saved file never changes, so there is nothing to wait for");
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {
        if (inPlace != null) {
            inPlace.file().close();
        }
    }

    /** As on a server, an empty precondition is none. */
    private void requireCurrent(Ref ref, String field, String expected, String actual) {
        if (!expected.isEmpty() && !expected.equals(actual)) {
            throw new ApiException(
                    ApiException.Kind.CONFLICT,
                    "the " + field + " of " + ref + " in " + name + " is " + Words.quote(actual) + ", not "
                            + Words.quote(expected) + "; read it again");
        }
    }

    private Resource asSaved(String key) {
        return withFieldOf(
                requireNonNull(saved.objects().get(key)).object(), requireNonNull(objects.get(key)), VERSION);
    }

    private static Resource withFieldOf(Resource other, Resource object, String[] path) {
        JsonNode value = other.at(path);
        return value.equals(object.at(path)) ? object : object.with(value.isMissingNode() ? null : value, path);
    }

    /** A manifest without a namespace is in whichever one is asked for, as it would be if kubectl applied it. */
    private String key(Ref ref) {
        return objects.containsKey(SavedFleet.key(ref)) ? SavedFleet.key(ref) : SavedFleet.keyWithoutNamespace(ref);
    }

    private static String next(String version) {
        return version.matches("[0-9]{1,18}") ? Long.toString(Long.parseLong(version) + 1) : "1";
    }

    /** An edit under a YAML anchor would reach every object that shares it, so the new text is read back first. */
    private void requireFaithful(byte[] content) {
        boolean faithful;
        try {
            List<Resource> reread = SavedFleet.read(new Source(name, content)).objects().values().stream()
                    .map(SavedFleet.Saved::object)
                    .toList();
            List<Resource> wanted = objects.keySet().stream().map(this::asSaved).toList();
            faithful = reread.size() == wanted.size()
                    && IntStream.range(0, wanted.size())
                            .allMatch(i -> reread.get(i).equals(wanted.get(i))
                                    || reread.get(i).json().equals(wanted.get(i).json()));
        } catch (FedctlException brokenAlias) {
            faithful = false;
        }
        if (!faithful) {
            throw new FedctlException(
                    name
                            + " cannot be changed in place without changing more than was asked; write out its YAML anchors and aliases first");
        }
    }

    /** A file without any object of a type cannot tell "none" from "not saved", unless a snapshot's header does. */
    private void requireType(ResourceType type) {
        if (ofType(type).findAny().isPresent()
                || Json.strings(saved.header().path("types")).contains(type.qualifiedName())) {
            return;
        }
        boolean platformType =
                Platforms.all().stream().anyMatch(platform -> platform.type().equals(type));
        String advice = Platforms.all().stream()
                .filter(other -> platformType && ofType(other.type()).findAny().isPresent())
                .map(other -> "it has the type " + other.type().plural())
                .findFirst()
                .orElse("save them in it too, as fedctl snapshot does");
        throw new MissingTypeException(name + " holds no " + type.qualifiedName() + "; " + advice);
    }

    private Stream<Resource> ofType(ResourceType type) {
        return keysByKind.getOrDefault(type.kind(), List.of()).stream()
                .map(objects::get)
                .filter(object -> object != null && type.describes(object.apiVersion(), object.kind()));
    }
}
