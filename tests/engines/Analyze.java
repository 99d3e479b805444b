import java.nio.file.*;
import java.util.*;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.w3c.dom.*;

/** Builds the chain of a Solr analyzer element in Lucene, and prints the tokens of a file, one a line. */
public class Analyze {
    public static void main(String[] arguments) throws Exception {
        var builder = CustomAnalyzer.builder(Paths.get("."));
        NodeList steps = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(arguments[0])
            .getDocumentElement().getElementsByTagName("*");
        for (int i = 0; i < steps.getLength(); i++) {
            Element step = (Element) steps.item(i);
            Map<String, String> options = new HashMap<>();
            for (int j = 0; j < step.getAttributes().getLength(); j++) {
                options.put(step.getAttributes().item(j).getNodeName(), step.getAttributes().item(j).getNodeValue());
            }
            String name = options.remove("class").replaceAll("^solr\\.|(CharFilter|Tokenizer|Filter)Factory$", "");
            switch (step.getTagName()) {
                case "charFilter" -> builder.addCharFilter(name, options);
                case "tokenizer" -> builder.withTokenizer(name, options);
                default -> builder.addTokenFilter(name, options);
            }
        }
        StringBuilder found = new StringBuilder();
        try (TokenStream tokens = builder.build().tokenStream("text", Files.readString(Paths.get(arguments[1])))) {
            CharTermAttribute token = tokens.addAttribute(CharTermAttribute.class);
            for (tokens.reset(); tokens.incrementToken(); ) found.append(token).append('\n');
        }
        System.out.write(found.toString().getBytes("UTF-8"));
        System.out.flush();
    }
}
