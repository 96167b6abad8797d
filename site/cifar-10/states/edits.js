baked.add({
"options":{
"moved":[0,1,2,3,4,5,6,7,8],
"darker":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21],
"covered":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16]
},
"states":{
"shorts":["plane","car","frog","ship"],
"names":["plane","car","frog","ship"],
"copies":{
"moved":[
{"picture":2,"amount":"0 px","far":"0.0","bar":0.0,"than":"nearer"},
{"picture":3,"amount":"1 px","far":"306.8","bar":0.276,"than":"nearer"},
{"picture":4,"amount":"2 px","far":"573.8","bar":0.516,"than":"further"},
{"picture":5,"amount":"3 px","far":"788.8","bar":0.709,"than":"further"},
{"picture":6,"amount":"4 px","far":"977.7","bar":0.879,"than":"further"},
{"picture":7,"amount":"5 px","far":"1,127.7","bar":1.013,"than":"further"},
{"picture":8,"amount":"6 px","far":"1,251.5","bar":1.125,"than":"further"},
{"picture":9,"amount":"7 px","far":"1,362.3","bar":1.224,"than":"further"},
{"picture":10,"amount":"8 px","far":"1,449.2","bar":1.302,"than":"further"}
],
"darker":[
{"picture":11,"amount":"0%","far":"0.0","bar":0.0,"than":"nearer"},
{"picture":12,"amount":"5%","far":"125.0","bar":0.112,"than":"nearer"},
{"picture":13,"amount":"10%","far":"250.0","bar":0.225,"than":"nearer"},
{"picture":14,"amount":"15%","far":"375.0","bar":0.337,"than":"nearer"},
{"picture":15,"amount":"20%","far":"500.0","bar":0.449,"than":"nearer"},
{"picture":16,"amount":"23%","far":"573.8","bar":0.516,"than":"further"},
{"picture":17,"amount":"25%","far":"625.0","bar":0.562,"than":"further"},
{"picture":18,"amount":"30%","far":"750.0","bar":0.674,"than":"further"},
{"picture":19,"amount":"35%","far":"875.0","bar":0.786,"than":"further"},
{"picture":20,"amount":"40%","far":"1,000.0","bar":0.899,"than":"further"},
{"picture":21,"amount":"45%","far":"1,125.0","bar":1.011,"than":"further"},
{"picture":22,"amount":"50%","far":"1,250.0","bar":1.123,"than":"further"},
{"picture":23,"amount":"55%","far":"1,375.0","bar":1.236,"than":"further"},
{"picture":24,"amount":"60%","far":"1,500.1","bar":1.348,"than":"further"},
{"picture":25,"amount":"65%","far":"1,625.1","bar":1.46,"than":"further"},
{"picture":26,"amount":"70%","far":"1,750.1","bar":1.573,"than":"further"},
{"picture":27,"amount":"75%","far":"1,875.1","bar":1.685,"than":"further"},
{"picture":28,"amount":"80%","far":"2,000.1","bar":1.797,"than":"further"},
{"picture":29,"amount":"85%","far":"2,125.1","bar":1.91,"than":"further"},
{"picture":30,"amount":"90%","far":"2,250.1","bar":2.022,"than":"further"},
{"picture":31,"amount":"95%","far":"2,375.1","bar":2.134,"than":"further"},
{"picture":32,"amount":"100%","far":"2,500.1","bar":2.247,"than":"further"}
],
"covered":[
{"picture":33,"amount":"0 \u00d7 0","far":"0.0","bar":0.0,"than":"nearer"},
{"picture":34,"amount":"2 \u00d7 2","far":"4.1","bar":0.004,"than":"nearer"},
{"picture":35,"amount":"4 \u00d7 4","far":"14.0","bar":0.013,"than":"nearer"},
{"picture":36,"amount":"6 \u00d7 6","far":"32.3","bar":0.029,"than":"nearer"},
{"picture":37,"amount":"8 \u00d7 8","far":"68.3","bar":0.061,"than":"nearer"},
{"picture":38,"amount":"10 \u00d7 10","far":"123.6","bar":0.111,"than":"nearer"},
{"picture":39,"amount":"12 \u00d7 12","far":"198.9","bar":0.179,"than":"nearer"},
{"picture":40,"amount":"14 \u00d7 14","far":"295.2","bar":0.265,"than":"nearer"},
{"picture":41,"amount":"16 \u00d7 16","far":"417.4","bar":0.375,"than":"nearer"},
{"picture":42,"amount":"18 \u00d7 18","far":"568.0","bar":0.51,"than":"further"},
{"picture":43,"amount":"20 \u00d7 20","far":"745.3","bar":0.67,"than":"further"},
{"picture":44,"amount":"22 \u00d7 22","far":"951.8","bar":0.855,"than":"further"},
{"picture":45,"amount":"24 \u00d7 24","far":"1,193.2","bar":1.072,"than":"further"},
{"picture":46,"amount":"26 \u00d7 26","far":"1,472.2","bar":1.323,"than":"further"},
{"picture":47,"amount":"28 \u00d7 28","far":"1,787.2","bar":1.606,"than":"further"},
{"picture":48,"amount":"30 \u00d7 30","far":"2,129.9","bar":1.914,"than":"further"},
{"picture":49,"amount":"32 \u00d7 32","far":"2,500.1","bar":2.247,"than":"further"}
]
}
}
});
