import java.nio.file.*;
import java.util.regex.*;

/** Prints what the pattern in one file matches in the lower-cased text of another, as MALLET would cut it. */
public class Matches {
    public static void main(String[] arguments) throws Exception {
        Matcher matches = Pattern.compile(Files.readString(Paths.get(arguments[0])))
            .matcher(Files.readString(Paths.get(arguments[1])).toLowerCase());
        while (matches.find()) System.out.write((matches.group() + "\n").getBytes("UTF-8"));
        System.out.flush();
    }
}
