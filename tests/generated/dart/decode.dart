// Reads each case in one file into its model, and writes them all to another.
import 'dart:convert';
import 'dart:io';
import 'dart:mirrors';

import 'api.dart';

void main(List<String> files) {
  final models = currentMirrorSystem().findLibrary(#openapi.api).declarations;
  final decoded = [
    for (final each in jsonDecode(File(files[0]).readAsStringSync()))
      (models[Symbol(each['model'])] as ClassMirror).invoke(#fromJson, [each['json']]).reflectee,
  ];
  File(files[1]).writeAsStringSync(jsonEncode(decoded));

  // What is left out of a request must not be sent as null.
  final nothing = jsonEncode(
    CoodjuSomeOptions(howFaces: Optional.absent(), wowFaces: Optional.absent()),
  );
  if (nothing != '{}') throw StateError('No options were chosen, but $nothing would be sent.');
}
