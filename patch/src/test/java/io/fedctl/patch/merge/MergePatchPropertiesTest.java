package io.fedctl.patch.merge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.fge.jsonpatch.JsonPatchException;
import com.github.fge.jsonpatch.mergepatch.JsonMergePatch;
import io.fedctl.api.text.Json;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class MergePatchPropertiesTest {
    @Property(seed = "20261225", tries = 1000)
    void applyingThePatchToTheOldObjectGivesTheNew(
            @ForAll("objects") JsonNode before, @ForAll("objects") JsonNode after) throws JsonPatchException {
        Optional<ObjectNode> patch = MergePatch.between(before, after);

        if (patch.isPresent()) {
            assertThat(JsonMergePatch.fromJson(patch.get()).apply(before)).isEqualTo(after);
        } else {
            assertThat(after.toString()).contains("null");
        }
    }

    @Property(seed = "20261225", tries = 200)
    void equalObjectsGiveAnEmptyPatch(@ForAll("objects") JsonNode object) {
        assertThat(MergePatch.between(object, object.deepCopy())).contains(Json.object());
    }

    @Provide
    Arbitrary<JsonNode> objects() {
        return objectsOf(values(2));
    }

    private static Arbitrary<JsonNode> values(int depth) {
        Arbitrary<JsonNode> scalars = Arbitraries.of(
                        "1",
                        "2",
                        "9007199254740993",
                        "123456789012345678901234567890",
                        "true",
                        "\"\"",
                        "\"a\"",
                        "[]",
                        "{}",
                        "null")
                .map(Json::tryParse);
        if (depth == 0) {
            return scalars;
        }
        return Arbitraries.oneOf(
                scalars,
                objectsOf(values(depth - 1)),
                values(depth - 1).list().ofMaxSize(2).map(list -> Json.array().addAll(list)));
    }

    private static Arbitrary<JsonNode> objectsOf(Arbitrary<JsonNode> values) {
        return Arbitraries.maps(Arbitraries.of("a", "b", "c/~"), values)
                .ofMaxSize(3)
                .map(fields -> Json.object().setAll(fields));
    }
}
