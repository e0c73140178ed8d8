import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.util.ArrayList;
import org.openapitools.client.ApiClient;

/** Reads each case in one file into its model, and writes them all to another. */
public class Decode {
  public static void main(String[] files) throws Exception {
    ObjectMapper mapper = new ApiClient().getObjectMapper();
    var decoded = new ArrayList<Object>();
    for (JsonNode each : mapper.readTree(new File(files[0]))) {
      Class<?> model = Class.forName("org.openapitools.client.model." + each.get("model").asText());
      decoded.add(mapper.readValue(each.get("json").toString(), model));
    }
    mapper.writeValue(new File(files[1]), decoded);
  }
}
