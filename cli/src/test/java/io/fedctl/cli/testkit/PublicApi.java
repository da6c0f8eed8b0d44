package io.fedctl.cli.testkit;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Lists what a program can rely on in some classes, one fact a line, so that any break makes a line disappear. */
public final class PublicApi {
    private static final String MUST_IMPLEMENT = " needs ";

    private PublicApi() {}

    /** The facts about every class of the product that is visible outside its package, and not in an internal one. */
    public static SortedSet<String> ofProduct() {
        return of(new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("io.fedctl").stream()
                        .<Class<?>>map(JavaClass::reflect)
                        .filter(type -> isVisible(type) && !type.getName().contains(".internal."))
                        .filter(type -> !type.getName().matches(".*(\\.testkit\\.|\\.benchmark\\.|Test\\$).*")));
    }

    public static SortedSet<String> of(Stream<Class<?>> types) {
        return types.flatMap(type -> facts(type).map(fact -> type.getName() + " " + fact))
                .map(line -> line.replaceAll("\\b(io\\.fedctl|java\\.lang|java\\.util)\\.", ""))
                .collect(toCollection(TreeSet::new));
    }

    /** What breaks a program written against the first list: a fact that is gone, or a new method to implement. */
    public static List<String> breaks(Set<String> released, Set<String> now) {
        return Stream.concat(
                        released.stream()
                                .filter(line -> !now.contains(line) && !line.contains(MUST_IMPLEMENT))
                                .map(line -> "gone: " + line),
                        now.stream()
                                .filter(line -> line.contains(MUST_IMPLEMENT) && !released.contains(line))
                                .filter(line -> released.contains(line.split(" ")[0] + " is extensible"))
                                .map(line -> "new: " + line))
                .sorted()
                .toList();
    }

    private static Stream<String> facts(Class<?> type) {
        boolean extensible = !Modifier.isFinal(type.getModifiers()) && !type.isSealed();
        List<String> facts = new ArrayList<>(List.of(type.isInterface() ? "is an interface" : "is a class"));
        if (extensible) {
            facts.add("is extensible");
        }
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .map(Type::getTypeName)
                .filter(name -> !name.equals("java.lang.Object") && !name.contains(".internal."))
                .forEach(name -> facts.add("extends " + name));
        for (Field field : type.getDeclaredFields()) {
            if (isVisible(field)) {
                facts.add(scope(field) + field.getName() + ": "
                        + field.getGenericType().getTypeName());
            }
        }
        Stream.of(type.getDeclaredConstructors())
                .filter(PublicApi::isVisible)
                .forEach(constructor -> facts.add(scope(constructor) + "new" + parameters(constructor)));
        for (Method method : type.getDeclaredMethods()) {
            String signature = method.getName() + parameters(method);
            if (isVisible(method) && !signature.matches("toString\\(\\)|hashCode\\(\\)|equals\\(java.lang.Object\\)")) {
                facts.add(scope(method) + signature + ": "
                        + method.getGenericReturnType().getTypeName());
            }
            if (extensible && Modifier.isAbstract(method.getModifiers())) {
                facts.add(MUST_IMPLEMENT.stripLeading() + signature);
            }
        }
        return facts.stream();
    }

    private static String parameters(Executable executable) {
        return names(executable.getGenericParameterTypes(), "(", executable.isVarArgs() ? "...)" : ")")
                + (executable.getExceptionTypes().length == 0
                        ? ""
                        : names(executable.getGenericExceptionTypes(), " throws ", ""));
    }

    private static String names(Type[] types, String open, String close) {
        return Stream.of(types).map(Type::getTypeName).collect(joining(", ", open, close));
    }

    private static String scope(Member member) {
        return (Modifier.isProtected(member.getModifiers()) ? "protected " : "")
                + (Modifier.isStatic(member.getModifiers()) ? "static " : "");
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers())
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    private static boolean isVisible(Member member) {
        return isVisible(member.getModifiers()) && !member.isSynthetic();
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
