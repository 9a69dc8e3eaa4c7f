import java.io.*;
import java.net.URI;
import java.nio.file.*;
import java.nio.file.FileSystem;
import java.util.*;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.internal.org.objectweb.asm.*;
import jdk.internal.org.objectweb.asm.tree.*;

/** Packs the classes of the JDK that runs it: their signatures for javac, and their code for the machine. */
public final class Pack {
    /** The packages that javac knows whole. */
    private static final Pattern DECLARED = Pattern.compile(
            "java/(awt(/geom)?|io|lang(/\\w+)?|math|net|nio(/.*)?|security|text|time(/\\w+)?|util(/(concurrent|function|random|regex|stream).*)?)/[^/]+");

    /** What the checked methods may come to use, and what of that they do not. */
    private static final Pattern RUN = Pattern.compile(
            "java/awt/(Point|geom/Point2D.*)|java/(io|lang(/(constant|ref))?|math|nio(/charset(/spi)?)?|util(/(function|random|regex|stream))?)/[^/]+"
                    + "|java/lang/(reflect/(Array|AnnotatedElement|GenericDeclaration|Type)|invoke/TypeDescriptor.*|annotation/Annotation)"
                    + "|java/security/(AccessController|Guard|Permission|BasicPermission|PrivilegedAction)"
                    + "|java/util/concurrent/(Concurrent(Hash)?Map.*|atomic/Atomic(Integer|Long)|locks/(Lock|LockSupport|ReentrantLock))"
                    + "|jdk/internal/(math/.*|util/(ArraysSupport|Preconditions.*|StaticProperty|random/RandomSupport.*)|ref/.*"
                    + "|access/(SharedSecrets|Java(Lang|IOFileDescriptor|Nio|UtilCollection)Access)|misc/(Unsafe|UnsafeConstants|CDS|VM|ScopedMemoryAccess|TerminatingThreadLocal.*))"
                    + "|sun/nio/cs/(Stream..coder|UTF_8.*|UTF_16.*|Unicode.*|US_ASCII.*|ISO_8859_1.*|HistoricallyNamedCharset|StandardCharsets.*|Surrogate.*|Array..coder)"
                    + "|sun/util/(PreHashedMap.*|locale/(BaseLocale|LocaleObjectCache|LocaleUtils).*)|sun/security/action/Get.*");
    private static final Pattern UNUSED = Pattern.compile(
            ".*/(Object(In|Out)put\\w+|ObjectStreamClass|Process|Module|ClassLoader|Stack(Stream|Walker)|Live|Package|Direct|ByteBufferAs|ResourceBundle"
                    + "|ServiceLoader|\\w*Calendar|\\w*TimeZone|LocaleISO|Timer|Piped|\\w+Desc(Impl|s)|Character\\$Unicode|\\w*ForEach\\w*Task|\\w*Reduce\\w+Task|\\w*Search\\w+Task).*");

    /** Takes the folder of the guest's classes, and the folder to write to. */
    public static void main(String[] args) throws IOException {
        Map<String, byte[]> classes = new TreeMap<>();
        FileSystem jdk = FileSystems.getFileSystem(URI.create("jrt:/"));
        read(jdk.getPath("/modules/java.base"), classes);
        read(jdk.getPath("/modules/java.desktop"), classes);
        Map<String, byte[]> guest = new TreeMap<>();
        read(Path.of(args[0]), guest);
        guest.forEach(classes::putIfAbsent);

        Map<String, byte[]> declared = new TreeMap<>(), run = new TreeMap<>();
        for (String name : classes.keySet()) {
            boolean isPublic = (new ClassReader(classes.get(name)).getAccess() & Opcodes.ACC_PUBLIC) != 0;
            if (isPublic && DECLARED.matcher(name).matches()) declare(name, classes, declared);
        }
        declared.put("module-info", module(declared.keySet()));
        classes.keySet().removeIf(name -> !RUN.matcher(name).matches() || UNUSED.matcher(name).matches());
        classes.putAll(guest);
        classes.forEach((name, file) -> run.put(name, write(parse(file, ClassReader.SKIP_FRAMES))));
        pack(declared, Path.of(args[1], "declarations.bin"));
        pack(run, Path.of(args[1], "library.bin"));
    }

    private static void read(Path folder, Map<String, byte[]> classes) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.filter(path -> path.toString().endsWith(".class")).toList()) {
                String name = folder.relativize(path).toString().replace('\\', '/').replace(".class", "");
                if (!name.equals("module-info")) classes.put(name, Files.readAllBytes(path));
            }
        }
    }

    /** Without annotations, on which this javac crashes. */
    private static ClassNode parse(byte[] file, int options) {
        ClassNode node = new ClassNode();
        new ClassReader(file).accept(node, options | ClassReader.SKIP_DEBUG);
        node.visibleAnnotations = node.invisibleAnnotations = null;
        node.nestMembers = node.permittedSubclassesExperimental = null;
        for (FieldNode field : node.fields) field.visibleAnnotations = field.invisibleAnnotations = null;
        for (MethodNode method : node.methods) {
            method.visibleAnnotations = method.invisibleAnnotations = null;
            method.annotationDefault = null;
        }
        return node;
    }

    private static void declare(String name, Map<String, byte[]> classes, Map<String, byte[]> declared) {
        if (declared.containsKey(name) || !name.startsWith("java/") || !classes.containsKey(name)) return;
        ClassNode node = parse(classes.get(name), ClassReader.SKIP_CODE);
        int visible = Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED;
        node.fields.removeIf(field -> (field.access & visible) == 0);
        node.methods.removeIf(method -> (method.access & visible) == 0);
        node.innerClasses.removeIf(inner -> (inner.access & visible) == 0);
        declared.put(name, write(node));
        if (node.superName != null) declare(node.superName, classes, declared);
        for (String face : node.interfaces) declare(face, classes, declared);
    }

    private static byte[] module(Set<String> names) {
        ClassNode node = new ClassNode();
        node.visit(Opcodes.V17, Opcodes.ACC_MODULE, "module-info", null, null, null);
        ModuleVisitor module = node.visitModule("java.base", 0, null);
        Stream<String> packages = names.stream().map(name -> name.substring(0, name.lastIndexOf('/')));
        packages.distinct().forEach(name -> module.visitExport(name, 0));
        return write(node);
    }

    private static byte[] write(ClassNode node) {
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return writer.toByteArray();
    }

    /** In the form that javac's package has: each name and each content after its length. */
    private static void pack(Map<String, byte[]> classes, Path path) throws IOException {
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(path)))) {
            for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
                out.writeUTF(entry.getKey() + ".class");
                out.writeInt(entry.getValue().length);
                out.write(entry.getValue());
            }
        }
    }
}
