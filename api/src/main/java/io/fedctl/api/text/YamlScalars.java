package io.fedctl.api.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of a YAML scalar. SnakeYAML's own resolver differs from Go's on {@code y}, {@code 0o17} and {@code 1:30}. */
final class YamlScalars {
    private static final String STANDARD_TAG = "tag:yaml.org,2002:";
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final Set<String> TRUE =
            Set.of("true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON", "y", "Y");
    private static final Set<String> FALSE =
            Set.of("false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF", "n", "N");
    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9][0-9]{0,200})(\\.[0-9]{1,200})?");
    private static final Pattern NUMBER =
            Pattern.compile("(?i)([-+]?)(?:0x([0-9a-f]{1,16})|0o?([0-7]{1,22})|0b([01]{1,64})"
                    + "|((?:\\.[0-9]{1,200}|[0-9]{1,200}(?:\\.[0-9]{0,200})?)(?:e[-+]?[0-9]{1,2})?))");

    private YamlScalars() {}

    /** A number or a boolean only if that prints back as it was typed, so {@code 007} and {@code 1.10} never change. */
    static JsonNode asTyped(String text) {
        if (NULLS.contains(text)) {
            return NullNode.getInstance();
        }
        if (text.equals("true") || text.equals("false")) {
            return BooleanNode.valueOf(text.equals("true"));
        }
        if (text.charAt(0) <= '9' && JSON_NUMBER.matcher(text).matches()) {
            JsonNode number =
                    text.contains(".") ? DecimalNode.valueOf(new BigDecimal(text)) : Json.integer(new BigInteger(text));
            return number.asText().equals(text) ? number : TextNode.valueOf(text);
        }
        return TextNode.valueOf(text);
    }

    /** As YAML 1.1 reads it. */
    static JsonNode resolved(String text) {
        JsonNode typed = asTyped(text);
        if (!typed.isTextual()) {
            return typed;
        }
        if (TRUE.contains(text) || FALSE.contains(text)) {
            return BooleanNode.valueOf(TRUE.contains(text));
        }
        return text.charAt(0) <= '9' ? number(text.replace("_", "")).orElse(typed) : typed;
    }

    /** Empty if the text does not fit its tag. Any tag but the standard ones means a string. */
    static Optional<JsonNode> tagged(String tag, String text) {
        return switch (tag.startsWith(STANDARD_TAG) ? tag.substring(STANDARD_TAG.length()) : "") {
            case "null" -> Optional.of(resolved(text)).filter(JsonNode::isNull);
            case "bool" -> Optional.of(resolved(text)).filter(JsonNode::isBoolean);
            case "int" -> Optional.of(resolved(text)).filter(JsonNode::isIntegralNumber);
            case "float" -> Optional.of(resolved(text)).filter(JsonNode::isNumber);
            case "binary" -> binary(text);
            default -> Optional.of(TextNode.valueOf(text));
        };
    }

    private static Optional<JsonNode> number(String text) {
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()) {
            return Optional.empty();
        }
        int[] radixes = {16, 8, 2};
        for (int i = 0; i < radixes.length; i++) {
            if (number.group(i + 2) != null) {
                return Optional.of(Json.integer(new BigInteger(number.group(1) + number.group(i + 2), radixes[i])));
            }
        }
        BigDecimal decimal = new BigDecimal(text).stripTrailingZeros();
        return Optional.of(decimal.scale() <= 0 ? Json.integer(decimal.toBigInteger()) : DecimalNode.valueOf(decimal));
    }

    private static Optional<JsonNode> binary(String base64) {
        try {
            return Optional.of(
                    TextNode.valueOf(new String(Base64.getDecoder().decode(base64.replaceAll("\\s", "")), UTF_8)));
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }
}
