package io.fedctl.patch.connect;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Field;
import io.fedctl.patch.connect.ConnectionOptions.Flag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code Impersonate-*} headers, which fabric8 would leave out. */
final class Impersonation {
    private Impersonation() {}

    static Map<String, List<String>> headers(Stanza user, ConnectionOptions options) {
        Map<String, List<String>> headers = new LinkedHashMap<>();
        put(headers, "Uid", List.of(options.getOr(Flag.AS_UID, user.text("as-uid"))));
        put(headers, "Group", options.asGroups().isEmpty() ? texts(user.field().get("as-groups")) : options.asGroups());
        user.field()
                .get("as-user-extra")
                .entries()
                .forEach((key, values) -> put(headers, "Extra-" + ApiRequest.escape(key), texts(values)));
        String name = options.getOr(Flag.AS, user.text("as"));
        if (name.isEmpty() && !headers.isEmpty()) {
            throw new FedctlException(
                    "requesting uid, groups or user-extra without impersonating a user is not possible; add --as USER");
        }
        put(headers, "User", List.of(name));
        return headers;
    }

    private static List<String> texts(Field list) {
        return list.elements().stream().map(Field::text).toList();
    }

    private static void put(Map<String, List<String>> headers, String name, List<String> values) {
        List<String> given = values.stream()
                .filter(value -> !value.isEmpty())
                .map(value -> ApiRequest.headerValue("the identity to impersonate", value))
                .toList();
        if (!given.isEmpty()) {
            headers.put("Impersonate-" + name, given);
        }
    }
}
