// What the models and their helpers name of the packages collection, http and intl.

class DeepCollectionEquality {
  const DeepCollectionEquality();
  bool equals(Object? a, Object? b) => throw UnimplementedError();
}

class DateFormat {
  DateFormat(String pattern);
  String format(DateTime date) => date.toIso8601String().substring(0, 10);
}

abstract class Response {
  Map<String, String> get headers;
  List<int> get bodyBytes;
  String get body;
}
