// Stand-ins for the two annotations that the models take from Moshi.
package com.squareup.moshi

annotation class Json(val name: String)

annotation class JsonClass(val generateAdapter: Boolean)
