package io.fedctl.kube.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Field;
import io.fedctl.kube.config.ConfigOverrides;
import io.fedctl.kube.config.KubeconfigEntry;
import io.fedctl.kube.http.HttpCall;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code Impersonate-*} headers, which fabric8 would leave out. */
public final class Impersonation {
    private Impersonation() {}

    public static Map<String, List<String>> headers(KubeconfigEntry user, ConfigOverrides flags) {
        Map<String, List<String>> headers = new LinkedHashMap<>();
        put(headers, "Uid", List.of(flags.asUid().orElse(user.text("as-uid"))));
        put(headers, "Group", flags.asGroups().isEmpty() ? texts(user.field().get("as-groups")) : flags.asGroups());
        user.field()
                .get("as-user-extra")
                .entries()
                .forEach((key, values) ->
                        put(headers, "Extra-" + URLEncoder.encode(key, UTF_8).replace("+", "%20"), texts(values)));
        String name = flags.as().orElse(user.text("as"));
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
                .map(value -> HttpCall.requireHeaderText("the identity to impersonate", value))
                .toList();
        if (!given.isEmpty()) {
            headers.put("Impersonate-" + name, given);
        }
    }
}
