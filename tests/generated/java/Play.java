import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.CoodjuApi;
import org.openapitools.client.api.CoodjuApi.APICoodjuCreateSessionRequest;
import org.openapitools.client.api.PlayersApi;
import org.openapitools.client.api.PlayersApi.APICreatePlayerRequest;
import org.openapitools.client.api.SessionsApi;
import org.openapitools.client.api.SessionsApi.APIStartSessionRequest;
import org.openapitools.client.api.SpedohApi;
import org.openapitools.client.api.SpedohApi.*;
import org.openapitools.client.model.*;

/** Plays SPEDOH! through a generated client, and prints the session's url. */
public class Play {
  public static void main(String[] arguments) throws ApiException {
    var client = new ApiClient();
    client.updateBaseUri(arguments[0]);
    var signUp = APICreatePlayerRequest.newBuilder().newPlayer(new NewPlayer().name("Ada"));
    String token = new PlayersApi(client).createPlayer(signUp.build()).getToken();
    client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
    var spedoh = new SpedohApi(client);

    var wanted = new SpedohNewSession().options(new SpedohOptions().clockS(200.0));
    var lobby =
        spedoh.spedohCreateSession(
            APISpedohCreateSessionRequest.newBuilder().spedohNewSession(wanted).build());
    check(lobby.getOptions().getClockS() == 200, "the options were lost");

    String id = lobby.getId();
    var started =
        new SessionsApi(client).startSession(APIStartSessionRequest.newBuilder().id(id).build());
    check(started.getSessionFields().getStatus().equals("playing"), "the game did not start");

    var session = spedoh.spedohReadSession(APISpedohReadSessionRequest.newBuilder().id(id).build());
    while (session.getResult() == null) {
      int placed = session.getView().getSpedohSessionViewFields().getPlaced();
      var move = new SpedohPlace().row(placed / 6).col(placed % 6).turn(session.getTurn());
      var request = APISpedohPlaceRequest.newBuilder().id(id).idempotencyKey("move-" + placed);
      session = spedoh.spedohPlace(request.spedohPlace(move).build());
    }

    var noChoice = new CoodjuNewSession().options(new CoodjuOptions());
    var other =
        new CoodjuApi(client)
            .coodjuCreateSession(
                APICoodjuCreateSessionRequest.newBuilder().coodjuNewSession(noChoice).build());
    check(other.getOptions().getHowFaces().size() == 6, "a list that was left out has no default");

    System.out.println(session.getUrl());
  }

  static void check(boolean holds, String otherwise) {
    if (!holds) throw new AssertionError(otherwise);
  }
}
