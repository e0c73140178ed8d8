// Reads each case in one file into its model, and writes them all to another. Like Moshi, it
// builds a model through its constructor, and fails on an interface, on a value that an enum
// lacks, and on a field that is missing or null unless its type allows that.
import com.fasterxml.jackson.databind.ObjectMapper
import com.squareup.moshi.Json
import java.io.File
import java.time.OffsetDateTime
import kotlin.reflect.KClass
import kotlin.reflect.KParameter
import kotlin.reflect.KType
import kotlin.reflect.full.*

val KParameter.key get() = findAnnotation<Json>()!!.name
val Enum<*>.key get() = declaringJavaClass.getField(name).getAnnotation(Json::class.java).name

fun decode(json: Any?, type: KType): Any? {
    if (json == null) return null.also { require(type.isMarkedNullable) { "$type is null" } }
    val model = type.classifier as KClass<*>
    val inner = type.arguments.lastOrNull()?.type
    return when {
        model == Any::class -> json
        model == String::class || model == Boolean::class || model == Int::class -> model.cast(json)
        model == Long::class -> (json as Number).toLong()
        model == Double::class -> (json as Number).toDouble()
        model == OffsetDateTime::class -> OffsetDateTime.parse(json as String)
        model == List::class -> (json as List<*>).map { decode(it, inner!!) }
        model == Map::class -> (json as Map<*, *>).mapValues { decode(it.value, inner!!) }
        model.java.isEnum -> model.java.enumConstants.single { (it as Enum<*>).key == json }
        else -> {
            val constructor = requireNotNull(model.primaryConstructor) { "$model is abstract" }
            val fields = json as Map<*, *>
            val given = constructor.parameters.filter { it.key in fields || !it.isOptional }
            constructor.callBy(given.associateWith { decode(fields[it.key], it.type) })
        }
    }
}

fun encode(value: Any?): Any? = when (value) {
    null, is String, is Number, is Boolean -> value
    is OffsetDateTime -> value.toString()
    is List<*> -> value.map(::encode)
    is Map<*, *> -> value.mapValues { encode(it.value) }
    is Enum<*> -> value.key
    else -> value::class.primaryConstructor!!.parameters.associate { parameter ->
        val property = value::class.memberProperties.single { it.name == parameter.name }
        parameter.key to encode(property.call(value))
    }
}

fun main(files: Array<String>) {
    val mapper = ObjectMapper()
    val decoded = mapper.readValue(File(files[0]), List::class.java).map {
        val model = Class.forName("org.openapitools.client.models.${(it as Map<*, *>)["model"]}")
        encode(decode(it["json"], model.kotlin.starProjectedType))
    }
    mapper.writeValue(File(files[1]), decoded)
}
