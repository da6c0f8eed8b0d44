package io.fedctl.patch.fleet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Origin;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.resource.Selector;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.exec.ExecSession;
import io.fedctl.patch.Deadline;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The objects that a run reads and writes. Implementations are thread-safe, and fail with {@link ApiException}. */
public interface Fleet extends Inventory, AutoCloseable {
    /** A view of some types that keeps itself up to date. */
    interface Watch extends Inventory, AutoCloseable {
        /** Waits until something may have changed, or the deadline comes. False if the deadline had passed already. */
        boolean awaitChange(Deadline deadline);

        /** Why the view may be behind the fleet; empty while it is being kept up to date. */
        Optional<String> whyStale();

        @Override
        void close();
    }

    Origin origin();

    /** The user's name as far as it is known without a request. */
    String user();

    /** The user's name as the server reports it, else as {@link #user}, which gives this answer from then on. */
    String verifiedUser();

    /** The namespace for a namespaced object when none is given. */
    String defaultNamespace();

    /** What looked wrong when the fleet was opened, such as a misspelt kind in a file. */
    default List<String> warnings() {
        return List.of();
    }

    Resource get(Ref ref);

    List<Resource> list(ResourceType type, Selector selector);

    @Override
    default List<Resource> list(ResourceType type) {
        return list(type, Selector.ALL);
    }

    /** At most this many objects of a type, where one request is cheaper than reading each; otherwise none. */
    default List<Resource> listFirst(ResourceType type, int most) {
        return List.of();
    }

    /** Applies a merge patch, and returns the object as it is then. */
    Resource patch(Ref ref, ObjectNode patch, boolean dryRun);

    /** As {@link #patch}, for the object's status. */
    default Resource patchStatus(Ref ref, ObjectNode patch, boolean dryRun) {
        return patch(ref, patch, dryRun);
    }

    /** The objects of a type in one namespace. */
    default List<Resource> listIn(ResourceType type, String namespace) {
        return listIn(type, namespace, Selector.ALL);
    }

    /** Those of them that a label selector matches. */
    default List<Resource> listIn(ResourceType type, String namespace, Selector selector) {
        return list(type, selector).stream()
                .filter(object -> object.namespace().equals(namespace))
                .toList();
    }

    /** Creates an object. Only a server can. */
    default Resource create(Ref ref, Resource object) {
        throw new FedctlException(ref + " cannot be created in " + origin());
    }

    /** A Karmada member's own objects, through the control plane's proxy. It is closed with this fleet, not by itself. */
    default Fleet member(String name) {
        throw new FedctlException(origin() + " has no route to " + name);
    }

    /** Starts a command in a container, and hands over each line of its standard error. Only a server can. */
    default ExecSession exec(Ref pod, String container, List<String> command, Consumer<String> errors) {
        throw new FedctlException("no command can run in " + origin());
    }

    /** Why the connection to the server cannot carry {@link #exec}. */
    default Optional<String> whyNoExec() {
        return Optional.empty();
    }

    /** Whether the server would let the user do this. */
    default Answer<Boolean> allows(Right right) {
        return Answer.unreadable(new ReadFailure(ReadFailure.Type.NOT_SAVED, origin() + " knows of no rights"));
    }

    /** The server's time at its latest answer; empty if there is no server, or it has not said. */
    default Optional<Instant> serverTime() {
        return Optional.empty();
    }

    /** A Karmada member's version, asked just now through the control plane's proxy. Only that proves it to be up. */
    default Answer<String> ping(String member) {
        return Answer.unreadable(new ReadFailure(ReadFailure.Type.NOT_SAVED, origin() + " has no route to " + member));
    }

    /** Replaces the object, unless its {@code resourceVersion} is no longer the current one. */
    Resource update(Ref ref, Resource object, boolean dryRun);

    /** Deletes the object, unless it no longer has this uid. */
    void delete(Ref ref, String uid, boolean dryRun);

    /** Sends later requests on new connections, as the present ones may have stalled. Requests in flight go on. */
    default void reconnect() {}

    /** When a snapshot was taken; empty for a server, and for a file that does not say. */
    default Optional<Instant> savedAt() {
        return Optional.empty();
    }

    /** Makes the writes so far durable. A server has done that already. */
    default void commit() {}

    Watch watch(List<ResourceType> types);

    @Override
    void close();
}
