import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.synonym.SynonymMap;
import org.apache.lucene.queryparser.classic.QueryParser;

/** Usage: Lucene QUERIES [SYNONYMS]. Prints each query, one a line in Base64, as it is parsed. */
public class Lucene {
  public static void main(String[] arguments) throws Exception {
    Analyzer analyzer = arguments.length > 1 ? withSynonyms(arguments[1]) : new StandardAnalyzer();
    QueryParser parser = new QueryParser("text", analyzer);
    parser.setDefaultOperator(QueryParser.Operator.AND);
    for (String line : Files.readAllLines(Path.of(arguments[0]))) {
      String query = new String(Base64.getDecoder().decode(line), "UTF-8");
      System.out.println(parser.parse(query).toString("text"));
    }
  }

  static Analyzer withSynonyms(String file) throws Exception {
    SolrSynonymParser parser = new SolrSynonymParser(true, true, new StandardAnalyzer());
    parser.parse(new StringReader(Files.readString(Path.of(file))));
    SynonymMap synonyms = parser.build();
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        Tokenizer words = new StandardTokenizer();
        return new TokenStreamComponents(
            words, new SynonymGraphFilter(new LowerCaseFilter(words), synonyms, false));
      }
    };
  }
}
